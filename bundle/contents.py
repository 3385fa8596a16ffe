"""What goes into the app beyond what PyInstaller finds, and what stays out."""

from fnmatch import fnmatch
from pathlib import Path

HIDDEN_IMPORTS = ["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"]
"""Loaded by name, or from compiled code."""

_UNUSED = {
    # Polars' "compat" runtime is as fast as these, and also runs on processors without AVX2.
    "": "_polars_runtime_32 _polars_runtime_64 "
    # Libraries import these if they happen to be installed.
    "IPython cloudpickle defusedxml matplotlib numba packaging pandas pkg_resources pyarrow pydantic pydantic_core "
    "pygments pytest rich setuptools sklearn statsmodels threadpoolctl torch tzdata xlsxwriter yaml "
    # Without OpenSSL, hashlib uses Python's own code.
    "_hashlib _ssl ssl curses readline sqlite3 tkinter",
    "PIL.": "AvifImagePlugin ImageCms ImageQt ImageTk WebPImagePlugin _avif _imagingcms _imagingft _imagingtk _webp",
    "PySide6.": "QtDBus QtNetwork QtTest QtUiTools",
    "pyqtgraph.": "examples jupyter opengl",
    "scipy.": "cluster datasets differentiate fft fftpack integrate interpolate ndimage odr optimize signal stats",
}
EXCLUDED_MODULES = [package + name for package, names in _UNUSED.items() for name in names.split()]

QT_PLUGINS = {
    *("qxcb", "qwindows", "qcocoa", "qxdgdesktopportal", "qsvg", "qsvgicon"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
}

XCB_HELPERS = ["libxcb-*", "libxkbcommon*"]
SYSTEM_LIBRARIES = [*XCB_HELPERS, "libbz2*", "libffi*", "liblzma*", "libmpdec*"]
"""Those that a Linux desktop may lack. Its own fonts, graphics and C++ libraries must not meet older copies."""

PART_OF_WINDOWS = ["api-ms-win-*", "bcryptprimitives.dll", "icu*.dll", "mscms.dll", "ucrtbase.dll"]
"""Windows 10 has its own. A copy in the app, such as Wine's stand-in or Anaconda's, could hide it."""


def is_used(destination: str) -> bool:
    path = Path(destination)
    if path.suffix == ".qm" and path.parts[0] != "resources":
        return path.name == "qtbase_zh_CN.qm"
    return not any(fnmatch(path.name, pattern) for pattern in ["opengl32sw.dll", *PART_OF_WINDOWS])

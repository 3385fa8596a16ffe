"""Builds the app and its archive in dist/. Run `python -m bundle.build`."""

import shutil
import subprocess
import sys
import tarfile

from bundle import APP, ARCHIVE, HERE, NOTICES, ROOT, SYSTEM, WORK, tell_size


def freeze() -> None:
    frozen = WORK / "frozen"
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={frozen}"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *options, HERE / "fitscope.spec"], cwd=ROOT, check=True
    )
    shutil.rmtree(APP, ignore_errors=True)
    APP.mkdir(parents=True)
    for path in [frozen / "Fitscope.app"] if SYSTEM == "macos" else [*(frozen / APP.name).iterdir()]:
        shutil.move(path, APP)
    shutil.move(WORK / NOTICES, APP)
    if SYSTEM == "linux":
        shutil.copytree(HERE / "linux", APP, dirs_exist_ok=True)


def pack() -> None:
    if SYSTEM == "windows":
        shutil.make_archive(str(ARCHIVE.with_suffix("")), "zip", APP.parent, APP.name)
        return
    # Python's own xz would use one core.
    with (
        ARCHIVE.open("wb") as stream,
        subprocess.Popen(["xz", "-T0"], stdin=subprocess.PIPE, stdout=stream) as xz,
        tarfile.open(fileobj=xz.stdin, mode="w|") as archive,
    ):
        archive.add(APP, APP.name, filter=_ownerless)
    if xz.returncode:
        raise SystemExit("xz failed.")


def _ownerless(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


if __name__ == "__main__":
    ARCHIVE.unlink(missing_ok=True)
    freeze()
    pack()
    tell_size(ARCHIVE)

"""What Windows shows under a program's Properties, and calls it by in "Open with" and the Task Manager."""

from PyInstaller.utils.win32.versioninfo import (
    FixedFileInfo,
    StringFileInfo,
    StringStruct,
    StringTable,
    VarFileInfo,
    VarStruct,
    VSVersionInfo,
)

from engine import VERSION

ENGLISH, UNICODE = 0x409, 1200


def version_details(file_name: str) -> VSVersionInfo:
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "FileDescription": "Fitscope",
        "FileVersion": VERSION,
        "OriginalFilename": file_name,
        "ProductName": "Fitscope",
        "ProductVersion": VERSION,
    }
    table = StringTable(f"{ENGLISH:04X}{UNICODE:04X}", [StringStruct(*entry) for entry in texts.items()])
    return VSVersionInfo(
        FixedFileInfo(filevers=numbers, prodvers=numbers),
        [StringFileInfo([table]), VarFileInfo([VarStruct("Translation", [ENGLISH, UNICODE])])],
    )

; The installer for Windows. `python -m bundle.windows.installer` compiles it, and defines:
;   APP, the folder to install; VERSION; OUTPUT; ICON and PANEL, its pictures; REMOVALS, a command for each file.
; It needs no administrator, so all that it writes belongs to one user.

; Debian's Wine runs only 64-bit programs, and NSIS for Windows makes only 32-bit ones.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 64
RequestExecutionLevel user
ManifestDPIAware true
; A file that cannot be written ends the installation, also a silent one.
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fitscope"
!define PROGRAM "$INSTDIR\Fitscope.exe"
!define UNINSTALLER "Uninstall.exe"
; Windows 10 version 1809, which Qt needs.
!define OLDEST_BUILD 17763

; Exit codes, after NSIS's own 1 (cancelled) and 2 (failed).
!define IS_RUNNING 3
!define WINDOWS_TOO_OLD 4
!define FOLDER_LOCKED 5

Name Fitscope
OutFile "${OUTPUT}"
BrandingText "Fitscope ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Fitscope"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Fitscope
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Fitscope Setup"
VIAddVersionKey /LANG=0 LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Where)"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritableFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Installed)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Removing)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; NSIS picks the language of Windows, or else the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!macro Text name english chinese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Text Where \
  "Fitscope will be installed for you alone, so no administrator is needed. It replaces any earlier copy, and keeps your lessons and settings." \
  "Fitscope 只为当前用户安装，不需要管理员权限。已安装的旧版本会被替换，你的课程文件和设置都会保留。"
!insertmacro Text Installed \
  "Fitscope is in the Start menu. A double-click on a .fitscope lesson opens it too." \
  "可以从“开始”菜单启动 Fitscope，也可以直接双击 .fitscope 课程文件。"
!insertmacro Text Removing \
  "Fitscope will be removed from this folder. Your lessons, data and settings stay." \
  "将从这个文件夹中删除 Fitscope。你的课程文件、数据和设置都会保留。"
!insertmacro Text About "Watch solvers fit a regression" "观看求解器拟合回归"
!insertmacro Text Lesson "Fitscope lesson" "Fitscope 课程"
!insertmacro Text Running \
  "Fitscope is open. Save your work and close it, then choose Retry." \
  "Fitscope 正在运行。请先保存并关闭它，再点“重试”。"
!insertmacro Text TooOld \
  "Fitscope needs 64-bit Windows 10, version 1809, or a later Windows." \
  "Fitscope 需要 64 位的 Windows 10（1809 版）或更新的系统。"
!insertmacro Text Locked \
  "You may not write to this folder. Choose another." \
  "没有权限写入这个文件夹。请另选一个。"

; Windows lets nobody write to a program that is running.
!macro AwaitClosing program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${IS_RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RequireClosed folder
  !insertmacro AwaitClosing "${folder}\Fitscope.exe"
  !insertmacro AwaitClosing "${folder}\fitscope-cli.exe"
!macroend

!macro AddFileType name title
  WriteRegStr HKCU "${CLASSES}\${name}" "" "${title}"
  WriteRegStr HKCU "${CLASSES}\${name}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${name}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

; Other programs' entries under the same suffix stay.
!macro Withdraw suffix name
  DeleteRegValue HKCU "${CLASSES}\${suffix}\OpenWithProgids" "${name}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}\OpenWithProgids"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${suffix}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastBuild} ${OLDEST_BUILD}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    SetErrorLevel ${WINDOWS_TOO_OLD}
    Quit
  ${EndIf}
  ; If /D= has quotation marks or cannot be used, NSIS would install somewhere else without a word.
  System::Call "kernel32::GetCommandLineW() w .r0"
  ClearErrors
  ${WordFind} $0 "/D=" "E+1}" $0
  ${IfNot} ${Errors}
    ${WordReplace} $0 '"' "" "+" $0
    System::Call "kernel32::GetFullPathNameW(w r0, i ${NSIS_MAX_STRLEN}, w .r1, p 0)"
    StrCpy $INSTDIR $1
  ${EndIf}
FunctionEnd

Function RequireWritableFolder
  ClearErrors
  CreateDirectory $INSTDIR
  GetTempFileName $0 $INSTDIR
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Locked)" /SD IDOK
    ${IfThen} ${Silent} ${|} SetErrorLevel ${FOLDER_LOCKED} ${|}
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

; Its own uninstaller knows which files it had. Left behind, old libraries would be loaded beside the new.
Function RemoveEarlierCopy
  ReadRegStr $R0 HKCU "${LISTING}" InstallLocation
  ${If} $R0 != ""
  ${AndIf} ${FileExists} "$R0\${UNINSTALLER}"
    !insertmacro RequireClosed $R0
    ; With _?= it runs in place and can be waited for, but cannot delete itself.
    ExecWait '"$R0\${UNINSTALLER}" /S _?=$R0'
    Delete "$R0\${UNINSTALLER}"
    RMDir $R0
  ${EndIf}
FunctionEnd

Section
  Call RequireWritableFolder
  !insertmacro RequireClosed $INSTDIR
  Call RemoveEarlierCopy

  ; These come first, so that even half an installation can be removed.
  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${LISTING}" DisplayName Fitscope
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0

  File /r "${APP}\*"
  CreateShortcut "$SMPROGRAMS\Fitscope.lnk" "${PROGRAM}" "" "" "" SW_SHOWNORMAL "" "$(About)"

  !insertmacro AddFileType Fitscope.Lesson "$(Lesson)"
  WriteRegStr HKCU "${CLASSES}\.fitscope" "" Fitscope.Lesson
  WriteRegStr HKCU "${CLASSES}\.fitscope\OpenWithProgids" Fitscope.Lesson ""
  ; Only under "Open with": a double-click on a CSV still opens the spreadsheet.
  !insertmacro AddFileType Fitscope.Table CSV
  WriteRegStr HKCU "${CLASSES}\.csv\OpenWithProgids" Fitscope.Table ""
  !insertmacro TellExplorer
SectionEnd

Section Uninstall
  !insertmacro RequireClosed $INSTDIR
  ; Each by name, and a folder only once it is empty: students save their work in odd places.
  !include "${REMOVALS}"
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir $INSTDIR

  ; A folder that was copied elsewhere has no say over the installed one.
  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "$SMPROGRAMS\Fitscope.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.fitscope" ""
    ${If} $0 == Fitscope.Lesson
      DeleteRegValue HKCU "${CLASSES}\.fitscope" ""
    ${EndIf}
    !insertmacro Withdraw .fitscope Fitscope.Lesson
    !insertmacro Withdraw .csv Fitscope.Table
    DeleteRegKey HKCU "${CLASSES}\Fitscope.Lesson"
    DeleteRegKey HKCU "${CLASSES}\Fitscope.Table"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
  ${EndIf}
SectionEnd

; The installer and the uninstaller. build.py defines VERSION, WORK, OUT and KILOBYTES.
Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include MUI2.nsh
!include WinVer.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

!define NAME "Sketch Analyzer"
!define APP_ID "SketchAnalyzer.Window" ; As in window.pyw.
!define FILES "sketch-analyzer-files" ; A name that no folder of the user's has.
!define PROGRAM "$INSTDIR\${FILES}"
!define UNINSTALLER "Uninstall ${NAME}.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\SketchAnalyzer" ; In Apps & features.
!define STILL_OPEN 5 ; An exit code. NSIS's own are 1, for cancelled, and 2, for failed.

Name "${NAME}"
OutFile "${OUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${WORK}/program/icon.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} for you alone. It needs no administrator and no internet.\
    $\n$\nIf you have used ${NAME} before, your drawings, sets and classes are kept."
!define MUI_FINISHPAGE_TEXT "${NAME} is now in the Start menu. A double click on a lesson opens it too."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Open ${NAME}"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWindow
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your drawings, sets and classes stay on this computer."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Stops, with nothing changed, while this program runs, which Windows shows by letting nobody write to it.
!macro RequireEnded EXE
    ${DoWhile} ${FileExists} "${EXE}"
        ClearErrors
        FileOpen $0 "${EXE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is open. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_OPEN}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RequireClosed FOLDER
    !insertmacro RequireEnded "${FOLDER}\${FILES}\pythonw.exe"
    !insertmacro RequireEnded "${FOLDER}\${FILES}\python.exe"
!macroend

; A suffix that another program has stays with it, and we appear under "Open with".
!macro Associate SUFFIX DESCRIPTION
    !define KIND "${CLASSES}\SketchAnalyzer${SUFFIX}"
    WriteRegStr HKCU "${KIND}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${KIND}" AppUserModelID "${APP_ID}"
    WriteRegStr HKCU "${KIND}\Application" ApplicationName "${NAME}"
    WriteRegStr HKCU "${KIND}\Application" ApplicationIcon "${PROGRAM}\icon.ico"
    WriteRegStr HKCU "${KIND}\DefaultIcon" "" "${PROGRAM}\icon.ico"
    WriteRegStr HKCU "${KIND}\shell\open" MultiSelectModel Single ; Or a class would open a window each.
    WriteRegStr HKCU "${KIND}\shell\open\command" "" '"${PROGRAM}\pythonw.exe" -I "${PROGRAM}\window.pyw" "%1"'
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "SketchAnalyzer${SUFFIX}" ""
    ReadRegStr $0 HKCR "${SUFFIX}" ""
    ReadRegStr $1 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "SketchAnalyzer${SUFFIX}"
    ${EndIf}
    !undef KIND
!macroend

!macro Dissociate SUFFIX DESCRIPTION
    DeleteRegKey HKCU "${CLASSES}\SketchAnalyzer${SUFFIX}"
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "SketchAnalyzer${SUFFIX}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == "SketchAnalyzer${SUFFIX}"
        DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

!macro ForEachSuffix ACTION
    !insertmacro ${ACTION} .lesson "${NAME} lesson"
    !insertmacro ${ACTION} .ndjson "${NAME} drawing" ; Hand-ins too.
    !insertmacro ${ACTION} .take "${NAME} take"
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

!macro ChangePath ACTION
    nsExec::Exec '"${PROGRAM}\python.exe" -I "${PROGRAM}\user_path.py" ${ACTION}'
    Pop $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "${NAME} needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

; The copy in $R0 has an uninstaller that knows its files, so none of them is left among the new ones.
Function RemoveEarlierCopy
    ${If} ${FileExists} "$R0\${UNINSTALLER}"
        DetailPrint "Removing the earlier version"
        InitPluginsDir
        CopyFiles /SILENT "$R0\${UNINSTALLER}" "$PLUGINSDIR\earlier.exe"
        ExecWait '"$PLUGINSDIR\earlier.exe" /S _?=$R0'
    ${EndIf}
FunctionEnd

Function MakeShortcut
    SetOutPath $PROFILE ; The folder that the window starts in, which is then in use.
    CreateDirectory $SMPROGRAMS
    CreateShortcut "${SHORTCUT}" "${PROGRAM}\pythonw.exe" '-I "${PROGRAM}\window.pyw"' "${PROGRAM}\icon.ico"
    ; With the window's APP_ID on the shortcut, pinning the window pins the shortcut, and not Python.
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
    ${IPersistFile::Load} $0 '("${SHORTCUT}", 2)' ; STGM_READWRITE
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}", .r1)'
    ${If} $1 P<> 0
        System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID}) p.r2'
        System::Call '*(&w64 "${APP_ID}") p.r3'
        System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},, p r3) p.r4'
        ${IPropertyStore::SetValue} $1 '($2, $4)'
        ${IPropertyStore::Commit} $1 ""
        ${IPersistFile::Save} $0 '("${SHORTCUT}", 1)'
        ${IUnknown::Release} $1 ""
    ${EndIf}
    ${IUnknown::Release} $0 ""
FunctionEnd

Function OpenWindow
    Exec '"${PROGRAM}\pythonw.exe" -I "${PROGRAM}\window.pyw"'
FunctionEnd

Section
    ReadRegStr $R0 HKCU "${ENTRY}" InstallLocation
    !insertmacro RequireClosed $R0
    !insertmacro RequireClosed $INSTDIR
    ; The uninstaller removes the folder itself only if an installer made it.
    ${IfNot} ${FileExists} "$INSTDIR\*"
        StrCpy $R1 $INSTDIR
    ${Else}
        ReadRegStr $R1 HKCU "${ENTRY}" FolderMade
    ${EndIf}
    ; A folder that cannot be used must not cost the user the copy that works.
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "You cannot write to $INSTDIR. Please choose another folder." /SD IDOK
        SetErrorLevel 2
        Quit
    ${EndIf}
    Delete $0
    Call RemoveEarlierCopy

    DetailPrint "Copying the program"
    SetDetailsPrint none
    SetOutPath "${PROGRAM}"
    File /r "${WORK}/program/*"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}\icon.ico"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" FolderMade $R1
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    Call MakeShortcut
    !insertmacro ForEachSuffix Associate
    !insertmacro ChangePath add
SectionEnd

Section Uninstall
    !insertmacro RequireClosed $INSTDIR
    !insertmacro ChangePath remove
    !insertmacro ForEachSuffix Dissociate
    Delete "${SHORTCUT}"
    DetailPrint "Removing the program"
    SetDetailsPrint none
    !include "${WORK}/removals.nsh"
    RMDir "${PROGRAM}"
    Delete "$INSTDIR\${UNINSTALLER}"
    ReadRegStr $0 HKCU "${ENTRY}" FolderMade
    ${If} $0 == $INSTDIR
        RMDir $INSTDIR
    ${EndIf}
    DeleteRegKey HKCU "${ENTRY}"
    SetDetailsPrint both
SectionEnd

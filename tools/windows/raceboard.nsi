; The installer: for one user, with no administrator's rights. build.py gives the values.

; A Wine with no 32-bit half runs only this kind, which NSIS for Windows cannot make.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
ManifestDPIAware true
RequestExecutionLevel user
!ifdef QUICK
  SetCompressor zlib
!else
  SetCompressor /SOLID lzma
  ; Large enough to see that the two programs are nearly the same.
  SetCompressorDictSize 32
!endif

!include MUI2.nsh
!include LogicLib.nsh

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Raceboard"
!define CLASSES "Software\Classes"

Name Raceboard
OutFile "${OUT}"
BrandingText "Raceboard ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Raceboard"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!define MUI_ICON "${WORK}/icon.ico"
!define MUI_UNICON "${WORK}/icon.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Raceboard.exe"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE Raceboard
!define MUI_LANGDLL_INFO "Язык / Language"
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${LISTED}"
!define MUI_LANGDLL_REGISTRY_VALUENAME InstallerLanguage

!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Kept)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian
!insertmacro MUI_RESERVEFILE_LANGDLL

LangString Running ${LANG_ENGLISH} "Raceboard is open. Close it, and try again."
LangString Running ${LANG_RUSSIAN} "Raceboard открыт. Закройте его и повторите."
LangString Kept ${LANG_ENGLISH} "Raceboard will be removed. Your races, cars and tracks stay where they are."
LangString Kept ${LANG_RUSSIAN} "Raceboard будет удалён. Ваши гонки, машины и трассы останутся на месте."
LangString Race ${LANG_ENGLISH} "Raceboard race"
LangString Race ${LANG_RUSSIAN} "Гонка Raceboard"
LangString Guide ${LANG_ENGLISH} "Raceboard guide"
LangString Guide ${LANG_RUSSIAN} "Руководство Raceboard"
LangString GuideFile ${LANG_ENGLISH} "gm-guide.html"
LangString GuideFile ${LANG_RUSSIAN} "gm-guide.ru.html"

; A program that is running cannot be written to, and half of it would be replaced.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function un.onInit
  !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section
  !insertmacro WaitUntilClosed Raceboard.exe
  !insertmacro WaitUntilClosed raceboard-cli.exe
  ; Only the version that is there knows its own files.
  ${If} ${FileExists} "$INSTDIR\uninstall-raceboard.exe"
    ExecWait '"$INSTDIR\uninstall-raceboard.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall-raceboard.exe"

  CreateShortcut "$SMPROGRAMS\Raceboard.lnk" "$INSTDIR\Raceboard.exe"
  CreateShortcut "$SMPROGRAMS\$(Guide).lnk" "$INSTDIR\guides\docs\$(GuideFile)"

  WriteRegStr HKCU "${CLASSES}\.race" "" Raceboard.Race
  WriteRegStr HKCU "${CLASSES}\Raceboard.Race" "" "$(Race)"
  WriteRegStr HKCU "${CLASSES}\Raceboard.Race\DefaultIcon" "" "$INSTDIR\Raceboard.exe,0"
  WriteRegStr HKCU "${CLASSES}\Raceboard.Race\shell\open\command" "" '"$INSTDIR\Raceboard.exe" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTED}" DisplayName Raceboard
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\Raceboard.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" InstallerLanguage $LANGUAGE
  WriteRegStr HKCU "${LISTED}" GuideShortcut "$(Guide)"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall-raceboard.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\uninstall-raceboard.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed Raceboard.exe
  !insertmacro WaitUntilClosed raceboard-cli.exe
  !include "${WORK}/removal.nsh"
  Delete "$INSTDIR\uninstall-raceboard.exe"
  RMDir "$INSTDIR"

  ; The shortcuts and the file type may by now be those of a copy in another folder.
  ReadRegStr $0 HKCU "${LISTED}" InstallLocation
  ${If} $0 == $INSTDIR
    ReadRegStr $0 HKCU "${LISTED}" GuideShortcut
    Delete "$SMPROGRAMS\$0.lnk"
    Delete "$SMPROGRAMS\Raceboard.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.race" ""
    ${If} $0 == Raceboard.Race
      DeleteRegKey HKCU "${CLASSES}\.race"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\Raceboard.Race"
    DeleteRegKey HKCU "${LISTED}"
    !insertmacro TellExplorer
  ${EndIf}
SectionEnd

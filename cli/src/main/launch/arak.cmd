@echo off
rem Runs the arak command from the folder above this script's, with the Java of JAVA_HOME or else of the PATH.
setlocal
set "ARAK_JAVA=java"
if defined JAVA_HOME set "ARAK_JAVA=%JAVA_HOME%\bin\java"

rem The JVM refuses two collectors, so the user's takes the place of ours.
set "ARAK_GC="
set | findstr /r /i /c:"JAVA.*OPT.*=.*+Use[SPZE][a-z]*GC" >nul && set "ARAK_GC=-XX:-UseG1GC"

rem Without jdk.console, Java 22 to 24 take any output for a terminal.
"%ARAK_JAVA%" "@%~dp0jvm.options" %ARAK_GC% -Djdk.console=java.base %JAVA_OPTS% -jar "%~dp0..\arak.jar" %*
exit /b %ERRORLEVEL%

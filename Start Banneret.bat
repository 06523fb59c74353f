@echo off
rem Starts Banneret by a double click. It finds Python, and run.py does the rest.
setlocal
cd /d "%~dp0"
title Banneret
if not exist run.py goto unpack

rem Windows has a "python" of its own that only opens its store, so each one is tried, not just looked for.
set "python=py -3"
call :try
if not errorlevel 1 goto start
set "python=python"
call :try
if not errorlevel 1 goto start

echo Banneret needs Python 3.11 or later, which is free, and it was not found.
echo.
echo   1. Download Python from https://www.python.org/downloads/
echo   2. Install it. If it offers "Add python.exe to PATH", tick that.
echo   3. Double-click this file again.
echo.
echo Banneret a besoin de Python 3.11 ou plus, qui est gratuit. Installez-le depuis
echo cette adresse, en cochant "Add python.exe to PATH", puis relancez ce fichier.
goto failed

:unpack
echo Unpack the whole ZIP file first: right-click it, and choose "Extract All".
echo Extrayez tout le fichier ZIP : clic droit, puis "Extraire tout".
goto failed

:start
echo Leave this window open while you play. Closing it stops Banneret.
%python% run.py %*
if not errorlevel 1 exit /b 0

:failed
echo.
pause
exit /b 1

:try
%python% -c "import sys; sys.exit(sys.hexversion in range(0x030b0000))" >nul 2>nul
exit /b %errorlevel%

@echo off
rem The installer wrote the path of its Python on the first line of the script beside this one.
setlocal
set "python="
for /f "usebackq delims=" %%L in ("%~dp0targettuple") do if not defined python set "python=%%L"
set "python=%python:"=%"
"%python:~2%" "%~dp0targettuple" %*

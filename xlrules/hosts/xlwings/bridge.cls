' Starts this user's Python as a COM server, through the DLL of xlwings, and keeps it. Written by xlrules.
' It is a class, since a cell can call any function of an ordinary module, even a private one.
Option Explicit

#If Win64 Then
Private Const DllName As String = "xlwings64-{xlwings}.dll"
Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-{xlwings}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#Else
Private Const DllName As String = "xlwings32-{xlwings}.dll"
Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-{xlwings}.dll" (ByRef result As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#End If
Private Declare PtrSafe Function LoadLibrary Lib "kernel32" Alias "LoadLibraryA" (ByVal path As String) As LongPtr

' After a failed start, every call gives up at once for so long.
Private Const SecondsOfRest As Long = 300

Private server As Object
Private failure As String
Private nextStart As Date

Friend Function LastFailure() As String
    LastFailure = failure
End Function

' Gives #VALUE! if Python does not answer.
Friend Function Ask(functionName As String, arguments As Variant) As Variant
    Dim wasRunning As Boolean, answer As Variant
    answer = CVErr(2015)
    wasRunning = Not server Is Nothing
    If Not Answers(functionName, arguments, answer) Then
        ' The server may have ended since the last call.
        If wasRunning Then Answers functionName, arguments, answer
    End If
    Ask = answer
End Function

Private Function Answers(functionName As String, arguments As Variant, answer As Variant) As Boolean
    Dim wasRunning As Boolean
    wasRunning = Not server Is Nothing
    If Not wasRunning And Now < nextStart Then Exit Function
    On Error GoTo failed
    If Not wasRunning Then StartServer
    answer = server.CallUDF("{module}", functionName, arguments)
    Answers = True
    Exit Function
failed:
    failure = Err.Description
    If server Is Nothing Then nextStart = DateAdd("s", SecondsOfRest, Now)
    Set server = Nothing
End Function

Private Sub StartServer()
    Dim python As String, folder As String, started As Variant
    python = Replace(PythonSetting(), "%USERPROFILE%", UserFolder())
    folder = ParentOf(python)
    ' Beside Python, or one folder up in a virtual environment.
    If LoadLibrary(folder & "\" & DllName) = 0 Then
        If LoadLibrary(ParentOf(folder) & "\" & DllName) = 0 Then Err.Raise 1000, , DllName & "? " & folder
    End If
    ' With no shell between, the DLL sees at once if Python ends. -P keeps Excel's current folder off its path.
    If XLPyDLLActivateAuto(started, """" & python & """ -P -B -c ""import xlwings; xlwings.serve('$(CLSID)')""", 1) <> 0 Then
        Err.Raise 1000, , CStr(started)
    End If
    Set server = started
End Sub

Private Function ParentOf(path As String) As String
    ParentOf = Left$(path, InStrRev(path, "\") - 1)
End Function

Private Function UserFolder() As String
    UserFolder = Environ$("USERPROFILE")
End Function

' Only the user's own settings count: never a workbook's, nor those in its folder.
Private Function PythonSetting() As String
    Dim entry As Variant, start As String
    start = """{interpreter}"","""
    For Each entry In Split(TextOf(UserFolder() & "\.xlrules\xlrules.conf"), vbLf)
        If Left$(entry, Len(start)) = start Then
            PythonSetting = Split(entry, """")(3)
            Exit Function
        End If
    Next entry
    Err.Raise 1000, , "{interpreter}?"
End Function

Private Function TextOf(path As String) As String
    Dim file As Integer, entry As String, whole As String
    file = FreeFile
    Open path For Input As #file
    Do Until EOF(file)
        Line Input #file, entry
        whole = whole & entry & vbLf
    Loop
    Close #file
    TextOf = whole
End Function

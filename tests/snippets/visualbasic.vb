Imports System

' REMARK: works out a week's pay, with overtime.
Module ZzPayroll
    Function ZzDayPay(zzHours As Double, zzRate As Double) As Double
        If zzHours > 8 Then
            Return (8 + (zzHours - 8) * 1.5) * zzRate ' REMARK: time and a half
        Else
            Return zzHours * zzRate
        End If
    End Function

    Sub Main()
        Dim zzTotal As Double = 0
        Console.Write("Hourly rate: ")
        Dim zzWage As Double = CDbl(Console.ReadLine())

        For zzDay As Integer = 1 To 5
            Console.Write("Hours on day " & zzDay & ": ")
            Dim zzWorked As Double = CDbl(Console.ReadLine())
            zzTotal += ZzDayPay(zzWorked, zzWage)
        Next

        Console.WriteLine("Pay: " & Math.Round(zzTotal, 2))
    End Sub
End Module

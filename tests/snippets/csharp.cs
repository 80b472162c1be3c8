using System;

/* REMARK: a savings account
   with yearly interest. */
class ZzAccount
{
    private decimal zzBalance = 500m;

    public decimal ZzGrow(decimal zzRate)
    {
        zzBalance += zzBalance * zzRate / 100; // REMARK: the rate is a percentage
        return Math.Round(zzBalance, 2);
    }

    static void Main()
    {
        var zzSavings = new ZzAccount();
        int zzYears = int.Parse(Console.ReadLine());
        // REMARK: one line for each year
        for (int zzYear = 1; zzYear <= zzYears; zzYear++)
        {
            decimal zzAmount = zzSavings.ZzGrow(4.5m);
            if (zzAmount >= 1000)
            {
                Console.WriteLine("Doubled after " + zzYear + " years");
                break;
            }
            else
            {
                Console.WriteLine($"Year {zzYear}: {zzAmount}");
            }
        }
    }
}

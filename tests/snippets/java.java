import java.util.Scanner;

/* REMARK: lists the primes
   up to a limit. */
public class ZzPrimes {
    static boolean zzIsPrime(int zzNumber) {
        // REMARK: a factor above the root has a partner below it
        for (int zzFactor = 2; zzFactor * zzFactor <= zzNumber; zzFactor++) {
            if (zzNumber % zzFactor == 0) {
                return false;
            }
        }
        return zzNumber > 1;
    }

    public static void main(String[] zzArgs) {
        Scanner zzInput = new Scanner(System.in);
        int zzLimit = zzArgs.length > 0 ? Integer.parseInt(zzArgs[0]) : zzInput.nextInt();
        int zzSkipped = 0;
        while (zzLimit > 0) {
            if (zzIsPrime(zzLimit)) {
                System.out.println("Prime: " + zzLimit);
            } else {
                zzSkipped++; // REMARK: one counts as not prime
            }
            zzLimit--;
        }
        System.out.println("Others: " + zzSkipped);
    }
}

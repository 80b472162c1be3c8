import java.util.Scanner;

/** The ticket machine: reads commands and prints the answers. Do not change this file. */
public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        Garage garage = new ParkingGarage(input.nextInt(), input.nextInt(), input.nextInt());
        while (input.hasNextLine()) {
            String line = input.nextLine().trim();
            if (line.isEmpty()) {
                continue;
            }
            try {
                System.out.println(run(garage, line.split("\\s+")));
            } catch (IllegalArgumentException | ArrayIndexOutOfBoundsException problem) {
                System.out.println("Bad command: " + line);
            }
        }
    }

    private static String run(Garage garage, String[] words) {
        switch (words[0].toLowerCase()) {
            case "park":
                return garage.park(words[1], Size.valueOf(words[2].toUpperCase()), minute(words[3]));
            case "leave":
                return garage.leave(words[1], minute(words[2]));
            case "report":
                return String.join(System.lineSeparator(), garage.report());
            default:
                throw new IllegalArgumentException(words[0]);
        }
    }

    /** Converts a time such as 09:30 to minutes after midnight. */
    private static int minute(String clock) {
        String[] parts = clock.split(":");
        int hours = Integer.parseInt(parts[0]);
        int minutes = Integer.parseInt(parts[1]);
        if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59) {
            throw new IllegalArgumentException(clock);
        }
        return hours * 60 + minutes;
    }
}

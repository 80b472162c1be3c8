import java.util.Arrays;
import java.util.List;

// Makes the text of the report
public class Printer {
    public static List<String> describe(String[] cars, Cashier cashier) {
        int pos = 0;
        StringBuilder text = new StringBuilder();
        for (String car : cars) {
            pos++;
            if (car == null) {
                continue;
            }
            text.append("Spot ").append(pos).append(": ").append(car).append(";");
        }
        text.append("Takings: $").append(cashier.total());
        return Arrays.asList(text.toString().split(";"));
    }
}

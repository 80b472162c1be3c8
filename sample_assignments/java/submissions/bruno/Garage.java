import java.util.List;

/** What the ticket machine needs from a garage. Do not change this file. */
public interface Garage {
    /** Returns "PLATE parked in spot N", "PLATE is already parked" or "No room for PLATE". */
    String park(String plate, Size size, int minute);

    /** Returns "PLATE pays $N" or "PLATE not found". */
    String leave(String plate, int minute);

    /** Returns "Spot N: PLATE" for each taken spot in order, then "Takings: $N". */
    List<String> report();
}

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

public class ParkingGarage implements Garage {
    private final Map<String, Ticket> tickets = new HashMap<>();
    private final TreeSet<Integer> vacant = new TreeSet<>();
    /** The first spot that each size fits in. Every later spot fits it too. */
    private final Map<Size, Integer> firstFit;
    private long takings;

    public ParkingGarage(int small, int medium, int large) {
        firstFit = Map.of(Size.SMALL, 1, Size.MEDIUM, small + 1, Size.LARGE, small + medium + 1);
        IntStream.rangeClosed(1, small + medium + large).forEach(vacant::add);
    }

    @Override
    public String park(String plate, Size size, int minute) {
        if (tickets.containsKey(plate)) {
            return String.format("%s is already parked", plate);
        }
        Integer spot = vacant.ceiling(firstFit.get(size));
        if (spot == null) {
            return String.format("No room for %s", plate);
        }
        vacant.remove(spot);
        tickets.put(plate, new Ticket(plate, size, spot, minute));
        return String.format("%s parked in spot %d", plate, spot);
    }

    @Override
    public String leave(String plate, int minute) {
        Ticket ticket = tickets.remove(plate);
        if (ticket == null) {
            return String.format("%s not found", plate);
        }
        vacant.add(ticket.spot());
        takings += ticket.priceAt(minute);
        return String.format("%s pays $%d", plate, ticket.priceAt(minute));
    }

    @Override
    public List<String> report() {
        Stream<String> taken = tickets.values().stream()
                .sorted(Comparator.comparingInt(Ticket::spot))
                .map(t -> String.format("Spot %d: %s", t.spot(), t.plate()));
        return Stream.concat(taken, Stream.of("Takings: $" + takings)).collect(Collectors.toList());
    }
}

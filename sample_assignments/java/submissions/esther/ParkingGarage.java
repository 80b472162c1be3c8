import java.util.LinkedList;
import java.util.List;
import java.util.Optional;

/** A garage with one zone for each size of spot. */
public class ParkingGarage implements Garage {
  private final Zone[] zones;
  private int dollarsCollected;

  public ParkingGarage(int small, int medium, int large) {
    this.zones =
        new Zone[] {new Zone(0, small), new Zone(small, medium), new Zone(small + medium, large)};
  }

  @Override
  public String park(String plate, Size size, int minute) {
    String message = "No room for " + plate;
    if (this.zoneOf(plate).isPresent()) {
      message = plate + " is already parked";
    } else {
      int level = size.ordinal();
      while (level < this.zones.length && this.zones[level].isFull()) {
        level += 1;
      }
      if (level < this.zones.length) {
        final int assigned = this.zones[level].admit(plate, new Meter(size, minute));
        message = plate + " parked in spot " + assigned;
      }
    }
    return message;
  }

  @Override
  public String leave(String plate, int minute) {
    final Optional<Integer> due = this.zoneOf(plate).map(z -> z.dismiss(plate).read(minute));
    this.dollarsCollected += due.orElse(0);
    return plate + due.map(amount -> " pays $" + amount).orElse(" not found");
  }

  @Override
  public List<String> report() {
    final List<String> summary = new LinkedList<>();
    for (final Zone zone : this.zones) {
      zone.occupants.forEach((number, owner) -> summary.add("Spot " + number + ": " + owner));
    }
    summary.add("Takings: $" + this.dollarsCollected);
    return summary;
  }

  private Optional<Zone> zoneOf(String plate) {
    return List.of(this.zones).stream().filter(z -> z.occupants.containsValue(plate)).findAny();
  }
}

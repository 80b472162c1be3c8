import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** A run of spots that are all the same size. */
class Zone {
  final Map<Integer, String> occupants = new TreeMap<>();
  private final Map<String, Meter> meters = new HashMap<>();
  private final int offset;
  private final int capacity;

  Zone(int offset, int capacity) {
    this.offset = offset;
    this.capacity = capacity;
  }

  boolean isFull() {
    return this.meters.size() == this.capacity;
  }

  /** Precondition: the zone is not full. */
  int admit(String plate, Meter meter) {
    int candidate = this.offset;
    do {
      candidate += 1;
    } while (this.occupants.putIfAbsent(candidate, plate) != null);
    this.meters.put(plate, meter);
    return candidate;
  }

  Meter dismiss(String plate) {
    this.occupants.values().remove(plate);
    return this.meters.remove(plate);
  }
}

import java.time.Duration;

/** Starts running when a vehicle arrives. */
class Meter {
  private final Duration started;
  private final int tariff;

  Meter(Size size, int minute) {
    this.started = Duration.ofMinutes(minute);
    this.tariff = size.equals(Size.LARGE) ? 5 : size.equals(Size.MEDIUM) ? 3 : 2;
  }

  int read(int minute) {
    final Duration elapsed = Duration.ofMinutes(minute).minus(this.started);
    if (elapsed.toMinutes() <= 15) {
      return 0;
    }
    final long startedHours = elapsed.minusMinutes(1).toHours() + 1;
    return (int) Math.min(startedHours * this.tariff, 20L);
  }
}

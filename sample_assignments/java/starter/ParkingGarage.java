import java.util.List;

public class ParkingGarage implements Garage {
    // TODO: add your fields here, and any other classes in their own files.

    public ParkingGarage(int small, int medium, int large) {
        // TODO
    }

    @Override
    public String park(String plate, Size size, int minute) {
        throw new UnsupportedOperationException("TODO");
    }

    @Override
    public String leave(String plate, int minute) {
        throw new UnsupportedOperationException("TODO");
    }

    @Override
    public List<String> report() {
        throw new UnsupportedOperationException("TODO");
    }
}

import java.util.List;
import java.util.ArrayList;

/**
 * A garage made of bays.
 * @author Felix
 */
public class ParkingGarage implements Garage
{
    private int revenue = 0;
    private ArrayList<Bay> bays = new ArrayList<Bay>();

    public ParkingGarage(int small, int medium, int large)
    {
        build(small, Size.SMALL);
        build(medium, Size.MEDIUM);
        build(large, Size.LARGE);
    }

    /** Lists what is in the garage. */
    @Override
    public List<String> report()
    {
        ArrayList<String> result = new ArrayList<String>();
        for (Bay bay : bays)
            if (bay.available() == false)
                result.add("Spot " + bay.id() + ": " + bay.licence());
        result.add("Takings: $" + revenue);
        return result;
    }

    /** A vehicle drives out. */
    @Override
    public String leave(String plate, int minute)
    {
        Bay bay = locate(plate);
        if (bay == null)
            return plate + " not found";
        int cost = bay.release(minute);
        revenue = revenue + cost;
        return plate + " pays $" + cost;
    }

    /** A vehicle drives in. */
    @Override
    public String park(String plate, Size size, int minute)
    {
        if (locate(plate) != null)
            return plate + " is already parked";
        for (Bay bay : bays)
        {
            if (bay.accepts(size))
            {
                bay.occupy(plate, size, minute);
                return plate + " parked in spot " + bay.id();
            }
        }
        return "No room for " + plate;
    }

    private Bay locate(String wanted)
    {
        int index = 0;
        while (index < bays.size())
        {
            if (!bays.get(index).available() && bays.get(index).licence().equals(wanted))
                return bays.get(index);
            index++;
        }
        return null;
    }

    private void build(int amount, Size type)
    {
        for (int made = 0; made < amount; made++)
            bays.add(new Bay(bays.size() + 1, type));
    }
}

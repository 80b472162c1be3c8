/**
 * One place to park.
 * @author Felix
 */
public class Bay
{
    private String licence = "";
    private int arrival;
    private int perHour;
    private int id;
    private Size type;

    public Bay(int id, Size type)
    {
        this.type = type;
        this.id = id;
    }

    public void occupy(String reg, Size vehicle, int clock)
    {
        // 0,1,2 turns into 2,3,5 (suprisingly this works)
        perHour = (int) Math.pow(2, vehicle.ordinal()) + 1;
        licence = reg;
        arrival = clock;
    }

    /** Frees the bay and works out the cost. */
    public int release(int clock)
    {
        licence = "";
        int cost = 0;
        if (clock - arrival >= 16)
        {
            int paidUntil = arrival;
            while (paidUntil < clock)
            {
                cost = cost + perHour;
                paidUntil += 60;
            }
        }
        if (cost > 20)
            cost = 20;
        return cost;
    }

    public boolean accepts(Size vehicle) { return available() && type.compareTo(vehicle) >= 0; }

    public boolean available() { return licence.length() == 0; }

    public String licence() { return licence; }

    public int id() { return id; }
}

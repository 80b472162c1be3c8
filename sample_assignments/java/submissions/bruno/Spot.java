public class Spot {
    private int number;
    private Size kind;
    private String plate = "";
    private int rate;
    private int since;

    public Spot(int number, Size kind) {
        this.number = number;
        this.kind = kind;
    }

    public int getNumber() {
        return number;
    }

    public String getPlate() {
        return plate;
    }

    public boolean isEmpty() {
        return plate.length() == 0;
    }

    public boolean canHold(Size car) {
        return isEmpty() && kind.compareTo(car) >= 0;
    }

    public void fill(String newPlate, Size car, int time) {
        plate = newPlate;
        since = time;
        // 0,1,2 turns into 2,3,5 (suprisingly this works)
        rate = (int) Math.pow(2, car.ordinal()) + 1;
    }

    public int checkOut(int time) {
        int bill = 0;
        plate = "";
        if (time - since >= 16) {
            for (int t = since; t < time; t += 60) {
                bill += rate;
            }
        }
        if (bill > 20) {
            bill = 20;
        }
        return bill;
    }
}

/** Issued on entry, priced on exit. */
record Ticket(String plate, Size size, int spot, int issued) {
    private static final int GRACE_MINUTES = 15;
    private static final int DAILY_CAP = 20;

    int priceAt(int now) {
        int hourly = switch (size) {
            case SMALL -> 2;
            case MEDIUM -> 3;
            case LARGE -> 5;
        };
        int stay = now - issued;
        return stay > GRACE_MINUTES ? Math.min(DAILY_CAP, (stay + 59) / 60 * hourly) : 0;
    }
}

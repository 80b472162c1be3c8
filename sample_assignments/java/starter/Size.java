/** The size of a vehicle or a spot, smallest first. Do not change this file. */
public enum Size {
    SMALL,
    MEDIUM,
    LARGE
}

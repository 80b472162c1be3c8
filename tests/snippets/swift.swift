/* REMARK: follows a week
   of temperatures. */
struct ZzReading {
    let zzDay: String
    let zzCelsius: Double
}

func zzFahrenheit(_ zzDegrees: Double) -> Double {
    return zzDegrees * 1.8 + 32
}

let zzWeek = [
    ZzReading(zzDay: "Monday", zzCelsius: 4.5),
    ZzReading(zzDay: "Tuesday", zzCelsius: -2.0),
]
var zzFrosts = 0
// REMARK: frost gets a warning instead of a figure
for zzReading in zzWeek {
    if zzReading.zzCelsius < 0 {
        zzFrosts += 1 // REMARK: for the summary
        print("Frost on " + zzReading.zzDay)
    } else {
        print(zzReading.zzDay, zzFahrenheit(zzReading.zzCelsius))
    }
}
print("Frosty days: \(zzFrosts)")

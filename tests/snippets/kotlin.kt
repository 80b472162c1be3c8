/* REMARK: run-length encoding
   of each input line. */
fun zzEncode(zzText: String): String {
    val zzResult = StringBuilder()
    var zzStart = 0
    while (zzStart < zzText.length) {
        var zzEnd = zzStart
        while (zzEnd < zzText.length && zzText[zzEnd] == zzText[zzStart]) {
            zzEnd++
        }
        zzResult.append(zzEnd - zzStart).append(zzText[zzStart]) // REMARK: count, then letter
        zzStart = zzEnd
    }
    return zzResult.toString()
}

fun main() {
    for (zzLine in generateSequence { readLine() }) {
        val zzPacked = zzEncode(zzLine)
        // REMARK: keep whichever is shorter
        if (zzPacked.length < zzLine.length) {
            println("Packed: " + zzPacked)
        } else {
            println("Unchanged: ${zzLine}")
        }
    }
}

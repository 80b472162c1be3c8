/* REMARK: pays an amount
   with the fewest coins. */
object ZzChange {
  val zzCoins: List[Int] = List(50, 20, 10, 5, 2, 1)

  def zzPay(zzAmount: Int): List[Int] = {
    var zzLeft = zzAmount
    var zzUsed = List.empty[Int]
    for (zzCoin <- zzCoins) {
      while (zzLeft >= zzCoin) {
        zzUsed = zzCoin :: zzUsed // REMARK: built backwards
        zzLeft -= zzCoin
      }
    }
    zzUsed.reverse
  }

  def main(zzArgs: Array[String]): Unit = {
    // REMARK: the amount is in cents
    if (zzArgs.isEmpty) {
      println("Give an amount")
    } else {
      val zzPaid = zzPay(zzArgs(0).toInt)
      println(zzPaid.mkString(" + "))
    }
  }
}

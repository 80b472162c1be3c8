/* REMARK: a list of
   things to do. */
class ZzTask {
  final String zzTitle;
  final int zzMinutes;

  ZzTask(this.zzTitle, this.zzMinutes);
}

int zzSchedule(List<ZzTask> zzTasks, int zzFree) {
  // REMARK: the quickest go first
  zzTasks.sort((zzOne, zzOther) => zzOne.zzMinutes - zzOther.zzMinutes);
  for (final zzTask in zzTasks) {
    if (zzTask.zzMinutes <= zzFree) {
      zzFree -= zzTask.zzMinutes; // REMARK: it fits
      print('Today: ' + zzTask.zzTitle);
    } else {
      print('Later: ' + zzTask.zzTitle);
    }
  }
  return zzFree;
}

void main() {
  final zzList = [ZzTask('Essay', 90), ZzTask('Laundry', 25)];
  print('Minutes left: ${zzSchedule(zzList, 60)}');
}

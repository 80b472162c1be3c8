package main

import "fmt"

/* REMARK: counts the steps
   of a Collatz sequence. */
func zzSteps(zzValue int) int {
	zzCount := 0
	for zzValue != 1 {
		if zzValue%2 == 0 {
			zzValue /= 2
		} else {
			zzValue = 3*zzValue + 1 // REMARK: always gives an even number
		}
		zzCount++
	}
	return zzCount
}

func main() {
	var zzLimit int
	fmt.Scan(&zzLimit)
	zzBest, zzLongest := 1, 0
	// REMARK: the smallest start wins a tie
	for zzStart := 1; zzStart <= zzLimit; zzStart++ {
		if zzLength := zzSteps(zzStart); zzLength > zzLongest {
			zzBest, zzLongest = zzStart, zzLength
		}
	}
	fmt.Printf("%d takes %d steps\n", zzBest, zzLongest)
}

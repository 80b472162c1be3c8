/* REMARK: binary search
   in a sorted slice. */
fn zz_search(zz_items: &[i32], zz_wanted: i32) -> Option<usize> {
    let mut zz_low = 0;
    let mut zz_high = zz_items.len();
    while zz_low < zz_high {
        let zz_middle = zz_low + (zz_high - zz_low) / 2; // REMARK: cannot overflow
        if zz_items[zz_middle] == zz_wanted {
            return Some(zz_middle);
        } else if zz_items[zz_middle] < zz_wanted {
            zz_low = zz_middle + 1;
        } else {
            zz_high = zz_middle;
        }
    }
    None
}

fn main() {
    // REMARK: squares are already in order
    let zz_squares: Vec<i32> = (1..20).map(|zz_root| zz_root * zz_root).collect();
    for zz_guess in [49, 50, 144] {
        match zz_search(&zz_squares, zz_guess) {
            Some(zz_at) => println!("{} is at {}", zz_guess, zz_at),
            None => println!("{} is missing", zz_guess),
        }
    }
}

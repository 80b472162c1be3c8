#import <Foundation/Foundation.h>

/* REMARK: adds up
   the digits of numbers. */
@interface ZzDigits : NSObject
- (NSInteger)zzSumOf:(NSInteger)zzNumber;
@end

@implementation ZzDigits
- (NSInteger)zzSumOf:(NSInteger)zzNumber {
    NSInteger zzTotal = 0;
    while (zzNumber > 0) {
        zzTotal += zzNumber % 10; // REMARK: the last digit
        zzNumber /= 10;
    }
    return zzTotal;
}
@end

int main(void) {
    @autoreleasepool {
        ZzDigits *zzAdder = [[ZzDigits alloc] init];
        // REMARK: a Harshad number is divisible by its digit sum
        for (NSInteger zzValue = 10; zzValue < 30; zzValue++) {
            if (zzValue % [zzAdder zzSumOf:zzValue] == 0) {
                NSLog(@"%ld is a Harshad number", (long)zzValue);
            } else {
                NSLog(@"%ld is not", (long)zzValue);
            }
        }
    }
    return 0;
}

<?php
/* REMARK: checks card numbers
   with the Luhn formula. */
function zz_checksum(string $zz_digits): int
{
    $zz_sum = 0;
    $zz_reversed = strrev($zz_digits);
    for ($zz_i = 0; $zz_i < strlen($zz_reversed); $zz_i++) {
        $zz_digit = (int) $zz_reversed[$zz_i];
        if ($zz_i % 2 == 1) {
            $zz_digit *= 2; // REMARK: every second digit
        }
        $zz_sum += $zz_digit > 9 ? $zz_digit - 9 : $zz_digit;
    }
    return $zz_sum % 10;
}

# REMARK: the second one has a slip in it
$zz_cards = ['79927398713', '79927398714'];
foreach ($zz_cards as $zz_card) {
    if (zz_checksum($zz_card) === 0) {
        echo "$zz_card is valid\n";
    } else {
        echo $zz_card . " is not valid\n";
    }
}

# REMARK: adds up the magnitudes of an array.
        .data
zz_values:  .word 4, -7, 15, -2, 9
zz_caption: .asciiz "Total: "

        .text
        .globl main
main:
        la    $a0, zz_caption
        li    $v0, 4
        syscall
        la    $a0, zz_values
        li    $a1, 5
        jal   zz_sum
        move  $a0, $v0
        li    $v0, 1
        syscall
        li    $v0, 10           # REMARK: exit
        syscall

zz_sum:
        li    $v0, 0
zz_loop:
        lw    $t0, 0($a0)
        bltz  $t0, zz_negative
        add   $v0, $v0, $t0
        j     zz_next
zz_negative:
        sub   $v0, $v0, $t0
zz_next:
        addi  $a0, $a0, 4
        addi  $a1, $a1, -1
        bgtz  $a1, zz_loop
        jr    $ra

# REMARK: counts the steps of a Collatz sequence.
        .data
zz_caption: .string "Steps: "

        .text
        .globl main
main:
        la    a0, zz_caption
        li    a7, 4
        ecall
        li    a0, 27
        jal   ra, zz_steps
        li    a7, 1
        ecall
        li    a7, 10            # REMARK: exit
        ecall

zz_steps:
        mv    t0, a0
        li    a0, 0
        li    t1, 1
zz_loop:
        andi  t2, t0, 1
        bnez  t2, zz_odd
        srli  t0, t0, 1
        j     zz_next
zz_odd:
        slli  t2, t0, 1
        add   t0, t0, t2
        addi  t0, t0, 1
zz_next:
        addi  a0, a0, 1
        bne   t0, t1, zz_loop
        ret

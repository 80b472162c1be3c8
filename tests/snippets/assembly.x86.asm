; REMARK: prints a message in capitals, with dashes for spaces.
section .data
zz_message: db "hello from the lab", 10
zz_length:  equ $ - zz_message

section .text
global _start
_start:
    mov rsi, zz_message
    mov rcx, zz_length - 1
    call zz_shout
    mov rax, 1              ; REMARK: write
    mov rdi, 1
    mov rsi, zz_message
    mov rdx, zz_length
    syscall
    mov rax, 60
    xor rdi, rdi
    syscall

zz_shout:
    mov al, [rsi]
    cmp al, 32
    je zz_space
    and al, 0xDF
    jmp zz_store
zz_space:
    mov al, 45
zz_store:
    mov [rsi], al
    inc rsi
    dec rcx
    jnz zz_shout
    ret

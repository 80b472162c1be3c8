#| REMARK: merge sort
   on lists of numbers. |#
(define (zz-merge zz-left zz-right)
  (cond ((null? zz-left) zz-right)
        ((null? zz-right) zz-left)
        ((< (car zz-left) (car zz-right))
         (cons (car zz-left) (zz-merge (cdr zz-left) zz-right)))
        (else
         (cons (car zz-right) (zz-merge zz-left (cdr zz-right))))))

;; REMARK: every second item
(define (zz-alternate zz-items)
  (if (or (null? zz-items) (null? (cdr zz-items)))
      zz-items
      (cons (car zz-items) (zz-alternate (cddr zz-items)))))

(define (zz-sort zz-items)
  (if (< (length zz-items) 2)
      zz-items ; REMARK: already sorted
      (zz-merge (zz-sort (zz-alternate zz-items))
                (zz-sort (zz-alternate (cdr zz-items))))))

(display "Sorted:")
(do ((zz-rest (zz-sort (list 31 4 15 9 26)) (cdr zz-rest)))
    ((null? zz-rest) (newline))
  (display " ")
  (display (car zz-rest)))

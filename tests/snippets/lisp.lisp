#| REMARK: counts the atoms
   of a nested list. |#
(defun zz-flatten (zz-tree)
  (cond ((null zz-tree) nil)
        ((atom zz-tree) (list zz-tree))
        (t (append (zz-flatten (car zz-tree))
                   (zz-flatten (cdr zz-tree))))))

;; REMARK: returns an association list
(defun zz-tally (zz-items)
  (let ((zz-counts nil))
    (dolist (zz-item zz-items zz-counts)
      (let ((zz-entry (assoc zz-item zz-counts)))
        (if zz-entry
            (incf (cdr zz-entry)) ; REMARK: seen before
            (push (cons zz-item 1) zz-counts))))))

(defun zz-report (zz-tree)
  (loop for zz-pair in (zz-tally (zz-flatten zz-tree))
        do (format t "~a occurs ~d times~%"
                   (car zz-pair)
                   (cdr zz-pair))))

(defparameter *zz-sample* (list 3 (list 5 3) (list (list 8) 5 3)))
(zz-report *zz-sample*)

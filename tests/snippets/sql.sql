/* REMARK: students
   and their marks. */
CREATE TABLE zz_students (
    zz_id INTEGER PRIMARY KEY,
    zz_name VARCHAR(40) NOT NULL
);

CREATE TABLE zz_marks (
    zz_student INTEGER REFERENCES zz_students (zz_id),
    zz_score INTEGER CHECK (zz_score BETWEEN 0 AND 100)
);

INSERT INTO zz_students (zz_id, zz_name) VALUES (1, 'Ada'), (2, 'Ben');
INSERT INTO zz_marks (zz_student, zz_score) VALUES (1, 82), (1, 67), (2, 41);

-- REMARK: the best average comes first
SELECT zz_s.zz_name,
       AVG(zz_m.zz_score) AS zz_average,
       CASE
           WHEN AVG(zz_m.zz_score) >= 50 THEN 'pass' -- REMARK: the pass mark
           ELSE 'resit'
       END AS zz_outcome
FROM zz_students AS zz_s
JOIN zz_marks AS zz_m ON zz_m.zz_student = zz_s.zz_id
GROUP BY zz_s.zz_name
HAVING COUNT(*) > 0
ORDER BY zz_average DESC, zz_outcome;

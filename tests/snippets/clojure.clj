(ns zz-palindromes
  (:require [clojure.string :as zz-text]))

;; REMARK: keeps only the letters, in lower case
(defn zz-letters [zz-phrase]
  (filterv #(Character/isLetter %) (zz-text/lower-case zz-phrase)))

(defn zz-palindrome? [zz-phrase]
  (let [zz-chars (zz-letters zz-phrase)]
    (loop [zz-left 0
           zz-right (dec (count zz-chars))]
      (cond
        (>= zz-left zz-right) true ; REMARK: the ends have met
        (not= (zz-chars zz-left) (zz-chars zz-right)) false
        :else (recur (inc zz-left) (dec zz-right))))))

(def zz-phrases
  ["Never odd or even"
   "Hello there"
   "Step on no pets"])

(doseq [zz-phrase zz-phrases]
  (if (zz-palindrome? zz-phrase)
    (println "Palindrome:" zz-phrase)
    (println "Ordinary:" zz-phrase)))

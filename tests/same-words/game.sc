; For the assembler of the SCI cases. Global 13 asks for a room, and global 2 holds it.
(script 1 (instance hall Rm (number 1) (method (init))))
(script 2
  (class Cellar Rm (candle 0))
  (instance cellar Cellar (number 2) (method (init) (++ candle) (++ candle))))

(case rooms
  (= (at library 13) 1)
  (while 1
    (if (ne? a (at library 13))
      (do (= a (at library 13))
          (= b (ScriptID a 0))
          (= (at library 2) b)
          (b init:)))
    (Wait 6)))

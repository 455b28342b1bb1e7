(for old sci0 late)

(case magnitudes
  (each value (0 5 -5 -32768) (note (Abs value)))
  (each value (0 1 15 16 -17 32767) (note (Sqrt value)))
  (note (GetDistance 0 0 3 4) (GetDistance 10 -20 -200 150) (GetDistance 5 5 5 5)))

(case angles
  (each x (-100 -1 0 5 30) (each y (-200 -10 0 3 40) (note (GetAngle 0 0 x y))))
  (note (GetAngle 160 100 20 150)))

(case sines
  (each call (SinMult CosMult) (each angle (0 1 45 90 100 180 200 290 -20 725) (note (call angle 1000)))))

(case quotients
  (each call (SinDiv CosDiv) (each angle (1 45 100 200 290 -20) (note (call angle 100)))))

(case random
  (= a 0)
  (= i 0)
  (while (lt? i 300) (= a (or a (shl 1 (Random 2 9)))) (++ i))
  (note a (Random 7 7)))

(case time
  (= a (GetTime))
  (pause 60)
  (note (within (sub (GetTime 0) a) 59 62))
  (pause 5)
  (note (within (Wait 10) 9 11))
  (note (shr (GetTime 1) 6))
  ; Early SCI0 has no other forms.
  (if (do 1 (only (old) 0)) (note (shr (GetTime 2) 5) (GetTime 3)))
  (= a (GetTime 1))
  (pause 120)
  (note (within (sub (GetTime 1) a) 2 3)))

(for old sci0 early late sci11)

(case picture
  (DrawPic 1 100)
  (note (PicNotValid))
  (Animate 0)
  (note (PicNotValid))
  (noteMaps))

; The oldest interpreters read the third argument the other way round.
(case overlay (DrawPic 2 100 (do 0 (only (old) 1))) (Animate 0) (noteMaps))

(case mirrored (DrawPic 1 $4064) (Animate 0) (noteMaps))

(case transitions
  (each style (0 3 6 8)
    (DrawPic (add 1 (and style 1)) style)
    (= a (GetTime))
    (Animate 0)
    (note (within (sub (GetTime) a) 15 45))))

(case validity (note (PicNotValid 1) (PicNotValid 0) (PicNotValid)))

(case maps
  (room 1)
  (note (OnControl 4 250 130) (OnControl 250 130) (OnControl 2 160 100) (OnControl 1 0 0 320 190))
  (note (OnControl 2 100 90 200 110) (OnControl 400 10 410 20)))

(case bands
  (each y (-5 0 41 42 53 100 189 250) (note (CoordPri y)))
  (only (late sci11) (each band (0 1 7 14 15) (note (CoordPri 1 band))))
  (Graph 14 60 160)
  (each y (59 60 100 159 160) (note (CoordPri y))))

(case cels
  (note (CelWide 1 0 0) (CelHigh 1 0 0) (CelWide 1 1 1) (CelHigh 1 9 9) (CelWide 2 0))
  (only (late sci11) (each x (0 3 50) (note (IsItSkip 1 0 0 2 x) (IsItSkip 1 1 0 10 x))))
  (DrawCel 1 0 0 20 100 -1)
  (DrawCel 1 1 0 41 100 3)
  (DrawCel 1 2 0 140 100 3)
  (DrawCel 1 2 0 140 120 13)
  (DrawCel 1 0 1 310 185 15)
  (noteMaps))

(only (sci11)
  (case scaledCels (DrawCel 1 0 0 60 100 -1 64 90)))

(case graph
  (note (Graph 2))
  (Graph 4 10 10 100 300 4 -1 -1)
  (Graph 4 180 5 20 30 14 3 7)
  (Graph 11 130 30 160 91 7 5 9 2)
  (Graph 9 20 200 40 250)
  (Graph 10 30 220 50 270)
  (Graph 12 0 0 150 320 1)
  (noteMaps))

(case savedBits
  (= a (Graph 7 80 100 140 220 3))
  (= b (Graph 7 0 0 10 10 1))
  (Graph 11 70 90 150 230 3 12 1 0)
  (Graph 8 a)
  (UnLoad $85 b)
  (Graph 13 60 81 160 201)
  (noteMaps))

(case pictureWindow
  (SetPort 0 0 100 200 40 30)
  (room 2)
  (SetPort 0 0 190 320 10 0))

(case shaking
  (= a (GetTime))
  (ShakeScreen 3 3)
  (note (within (sub (GetTime) a) 16 22)))

(only (sci11)
  (resource pic 3
    (words $26) 0 14 1 (repeat 11 0) (longs vectors 0 0 colours cel 0)
    (words 20 30 40 50 60 70 80 90 100 110 120 130 140 150) (repeat 4 0)
    cel: (words 320 190) (repeat 20 0) (longs runs pixels)
    runs: (repeat 190 $BF $BF $BF $BF $BF $C5)
    pixels: (repeat 95 50 51 52 50 51  52 52 50 51 50)
    colours: 14 (repeat 24 0) 50 0 0 0 (words 3) 0 1 0 0 0 0  200 0 0  0 200 0  0 0 200
    vectors: $F2 6 $FB 2 $F6 (xy 10 10) (xy 300 150) $FF)
  (case bitmapPicture (room 3) (noteMaps) (note (CoordPri 55))))

(only (sci0)
  (case showing (room 1) (Show 2)))

(procedure (timeTransition style ticks)
  (DrawPic (add 1 (and style 1)) style)
  (= a (GetTime))
  (Animate 0)
  (note (within (sub (sub (GetTime) a) ticks) -4 4)))

(case blackouts
  (only (sci0) (Show 1))
  (only (sci0 early) (timeTransition 11 40) (timeTransition 17 76) (timeTransition 30 44) (timeTransition 40 48))
  (only (late sci11) (timeTransition $8002 40) (timeTransition $8008 76) (timeTransition 10 44) (timeTransition 11 48)))

; The pictures, views, palette and instruments that every game of cases has.

(resource pic 0 $F0 0 $F8 (xy 0 0) $FF)

; A wall with a control line at its foot, a pillar in front, and a puddle.
(resource pic 1
  $F0 1 $F6 (xy 0 60) (xy 319 70) $F0 9 $F8 (xy 10 10)
  $F1 $FB 15 $F6 (xy 0 61) (xy 319 71) $FC
  $F0 6 $F2 12 $F6 (xy 150 40) (xy 175 45) (xy 170 150) (xy 145 150) (xy 150 40)
  $F0 20 $F8 (xy 160 100) $F3
  $F0 3 $FB 3 $F6 (xy 220 120) (xy 280 115) (xy 260 160) (xy 220 120) $F8 (xy 255 130) $FC
  $F0 2 $F8 (xy 10 180)
  $FF)

(resource pic 2 $F0 4 $F2 5 $F6 (xy 20 20) (xy 90 30) (xy 40 170) (xy 20 20) $FF)

; View 1 has four loops, of which the second mirrors the first. View 2 has one cel.
(only (sci0 early late)
  (resource view 1
    4 (only (sci0) 0) (only (early late) $80) (words 2 0 0 side side front back)
    side: (words 2 0 tall wide)
    front: (words 1 0 wide)
    back: (words 3 0 tall tall wide)
    tall: (words 12 20) 2 1 5
    (only (sci0) (repeat 8 $25 $4C $39 $35) (repeat 12 $1E $85 $34))
    (only (early late) 0 (repeat 8 $C2 $84 12 3 9 10 11 $C3) (repeat 12 1 14 $C8 $83 4))
    wide: (words 21 10) -3 0 5
    (only (sci0) (repeat 10 $DD $15 $70))
    (only (early late) 0 (repeat 10 $8D 13 $C1 $87 0)))
  (resource view 2
    1 (only (sci0) 0) (only (early late) $80) (words 0 0 (only (sci0) 0) (only (early late) colours) loop)
    loop: (words 1 0 cel)
    cel: (words 16 16) 0 0 5
    (only (sci0) (repeat 16 $7B $25 $78))
    (only (early late)
      0 (repeat 16 $87 40 $C2 $87 41)
      colours: 14 (repeat 24 0) 40 0 0 0 (words 2) 0 1 0 0 0 0  250 120 20  20 120 250)))

(only (sci11)
  (resource view 1
    (words 14) 4 0 (longs 0 0) 16 32 0 0
    255 0 2 (repeat 9 0) (longs side)
    0 0 0 (repeat 9 0) (longs 0)
    255 0 1 (repeat 9 0) (longs front)
    255 0 3 (repeat 9 0) (longs back)
    back: (words 12 20 2 1) 5 (repeat 15 0) (longs tallRuns tall)
    side: (words 12 20 2 1) 5 (repeat 15 0) (longs tallRuns tall)
    front: (words 21 10 -3 0) 5 (repeat 15 0) (longs wideRuns wide)
    tallRuns: (repeat 8 $C2 $84 3 $C3) (repeat 12 1 $C8 $83)
    wideRuns: (repeat 10 $8D $C1 $87)
    tall: (repeat 8 12 9 10 11) (repeat 12 14 4)
    wide: (repeat 10 13 0))
  (resource view 2
    (words 14) 1 0 (longs 0 colours) 16 32 0 0
    255 0 1 (repeat 9 0) (longs cel)
    cel: (words 16 16 0 0) 5 (repeat 15 0) (longs runs pixels)
    runs: (repeat 16 $87 $C2 $87)
    pixels: (repeat 16 40 41)
    colours: 14 (repeat 24 0) 40 0 0 0 (words 2) 0 1 0 0 0 0  250 120 20  20 120 250))

(only (early late sci11)
  (resource palette 999
    14 (repeat 28 0) (words 24) 0 1 0 0 0 0
    0 0 0
    (each red (30 130 230) (each green (10 90 170 250) red green 60))
    (each blue (0 25 50 75 100 125 150 175 200 225 250) 100 80 blue)))

; An AdLib bank of silent instruments.
(resource patch 3 (repeat 1344 0))

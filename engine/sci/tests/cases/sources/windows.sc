(for old sci0 early late sci11)

(resource text 7 "far away\0")

(procedure (noteSize text font width) (TextSize @buffer text font width) (noteWords @buffer 4))

(case sizes
  (room 1)
  (noteSize "one line" 0 -1)
  (noteSize "several words that need more than one line of 192" 0 0)
  (noteSize "two\nlines" 1 100)
  (noteSize "unbreakable" 0 30)
  (noteSize "" 0 0))

(case display
  (Display "plain" 100 10 10)
  (Display "coloured" 100 10 30 102 4 103 14 105 1)
  (each align (0 1 -1) (Display "in a narrow box" 100 (add 150 (mul align 70)) 80 106 60 101 align 103 7))
  (Display "grey" 100 10 150 104 1)
  (Display 7 0 100 200 150)
  (Display "unseen" 100 10 170 121))

(case displayUndone
  (= a (Display "here and gone" 100 100 170 103 2 107))
  (Display "" 108 a))

(case windows
  (room 1)
  (note (GetPort))
  (= a (window 20 21 80 200 "Title" 4 -1 1 14))
  (Display "first" 100 2 2)
  (= b (window 60 150 120 330 0 0 15 0 7))
  (Display "second" 100 2 2)
  (= c (window 140 20 170 100 0 2 -1 0 3))
  (note a b c (GetPort))
  (SetPort a)
  (Display "again" 100 2 20)
  (note (GetPort))
  (SetPort c)
  (noteMaps))

(case closing
  (DisposeWindow c)
  (note (GetPort))
  (DisposeWindow b))

(case allClosed (DisposeWindow a) (note (GetPort)) (noteMaps))

(class Control Obj
  (type 0 state 1 nsTop 0 nsLeft 0 nsBottom 0 nsRight 0 text 0 font 0 mode 0 max 0 cursor 0
   view 1 loop 0 cel 0 x 0 brTop 0 (only (early late sci11) topString 0)))
(instance button Control (type 1 nsTop 5 nsLeft 5 nsBottom 17 nsRight 60 text "Yes"))
(instance label Control (type 2 mode 1 nsTop 5 nsLeft 70 nsBottom 30 nsRight 150 text "Some words of text"))
(instance field Control (type 3 state 9 nsTop 40 nsLeft 5 nsBottom 48 nsRight 150 max 6))
(instance icon Control (type 4 state $20 nsTop 60 nsLeft 5 nsBottom 82 nsRight 20))
(instance choices Control (type 6 nsTop 60 nsLeft 50 nsBottom 110 nsRight 150 x 6))

(case controls
  (window 30 50 150 250 0 0 -1 0 15)
  (field text: (StrCpy @buffer "abc") cursor: 1 state: 1)
  (= a "alpha\0beta\0\0gamma\0delta\0\0\0\0\0\0\0")
  (choices text: a cursor: (add a 12) brTop: (add a 6))
  (only (early late sci11) (choices topString: (add a 6)))
  (each control (button label field icon choices) (DrawControl control)))

; In early SCI0, ScummVM 2.7.0 highlights texts and icons otherwise than its later versions.
(case highlights
  (HiliteControl button)
  (if (do 1 (only (old) 0)) (do (HiliteControl label) (HiliteControl icon))))

(case buttonStates
  (button state: 0) (DrawControl button)
  (button state: 9 nsTop: 20 nsBottom: 32) (DrawControl button))

(case editing
  (each key (88 $4D00 8 $5300 $4F00 49 50 51 52 53 $4B00 $4700)
    (event type: 4 message: key modifiers: 0)
    (EditControl field event)
    (note (field cursor:))
    (say @buffer)))

(only (sci11)
  (case codes
    (TextColors 4 2 9)
    (TextFonts 1 0)
    (noteSize "a|f0|b|f|c" 0 -1)
    (Display "a|c1|b|f0|c|c|d|f|e" 100 160 10)))

(case styles
  (SetPort 0)
  (room 1)
  (= i 12)
  (each style (1 3 5 6 $80 $81 $82 $84)
    (note (window i (add i 31) (add i 10) (add i 120) "T" style 3 4 11))
    (Display "in" 100 1 1)
    (= i (add i 20))))

(case pictureBeneath (DrawPic 2 100) (note (PicNotValid)) (Animate 0) (noteMaps))

(case edges
  (window -20 -9 10 60 "high" 4 -1 0 15)
  (window 170 280 230 400 0 0 -1 0 15)
  (= c (window 100 -10 110 340 0 0 -1 0 15))
  (Display "past the right edge of the screen" 100 250 0 103 2))

(case disposedPort
  (DisposeWindow c 1)
  (SetPort c)
  (note (GetPort))
  (Display "ghost" 100 20 0))

(case wrapping
  (each width (5 6 17 18 19 36 37) (noteSize "abc abc  abcdefgh \r\nx\n" 0 width)))

(only (sci11)
  (case references
    (label text: "see |r|this|r| and |r|that|r|" mode: 0)
    (noteWords (DrawControl label) 12)))

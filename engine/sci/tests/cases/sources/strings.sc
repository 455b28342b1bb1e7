(for old sci0 late sci11)

(resource text 7 "first\0second %d\0\0last\0")

(case measuring
  (= a "four")
  (note (StrLen a) (StrLen "") (sub (StrEnd a) a))
  (each pair ("abc" "abd" "abb" "ab" "abcd" "ABC")
    (= i (StrCmp "abc" pair))
    (note (sub (gt? i 0) (lt? i 0))))
  (note (StrCmp "abcx" "abcy" 3)))

(case copying
  (note (eq? (StrCpy @buffer "odd") @buffer) (eq? (StrCat @buffer " and even") @buffer))
  (say @buffer)
  (note buffer)
  (StrCpy (add @buffer 1) "XY" -2)
  (say @buffer)
  (StrCpy @other @buffer)
  (StrCpy @buffer "123456" 3)
  (say @buffer)
  (= a "a literal")
  (StrCpy a @other 4)
  (say a)
  (StrCpy a "z" 4)
  (noteWords a 3))

(case characters
  (= a "abc")
  (note (StrAt a 1) (StrAt a 1 $E9) (StrAt a 1) (StrAt a 3))
  (StrCpy @buffer "abcd")
  (note (StrAt @buffer 1 $51) (StrAt (add @buffer 1) 1 $52))
  (say @buffer))

(case numbers
  (each text ("12" "  -34x" "$1F" "$ff" "" "x1" "32767" "1 2") (note (ReadNumber text))))

(case farText
  (each index (0 1 2 3) (say (GetFarText 7 index @buffer))))

(case formatNumbers
  (say (Format @buffer "%d %u %x %c%c|" -5 -5 $BEEF 65 0))
  (say (Format @buffer "%5d|%-5d|%05d|%2d" 42 42 42 12345))
  (say (Format @buffer "%04d %=5d| 100%% %q" -7 8)))

(case formatTexts
  (say (Format @buffer "%s|%6s|%-6s|%=7s|" "ab" "cd" "ef" "gh"))
  (say (Format @buffer 7 1 9))
  (say (Format @buffer "%s and %d" 7 0 3))
  (say (Format @buffer "%s!%s" @buffer "?")))

(only (late sci11)
  (case languages
    (each text ("plain" "yes%Gja" "yes#Foui") (say (StrSplit @buffer text 0))))
  (case subtitles
    (Cases printLang: 49 subtitleLang: 1)
    (say (StrSplit @buffer "yes%Gja" "/"))
    (say (StrSplit @buffer "yes%Gja" 0))))

(only (late)
  (resource message 5
    (longs 2101) (words 2) 1 2 (words one) 1 3 (words two)
    one: "a look\0" two: "a touch\0")
  (case oldMessages (say (GetMessage 1 5 2 @buffer)) (say (GetMessage 1 5 3 @buffer))))

(only (sci11)
  (resource message 5
    (longs 4000) (words (- end start)) start: (words 0 6)
    1 2 0 1 10 (words one) 0 0 0 0
    1 2 0 2 11 (words none) 3 4 5 0
    1 2 0 3 12 (words last) 0 0 0 0
    3 4 5 1 13 (words far) 0 0 0 0
    3 4 5 2 14 (words aside) 0 0 0 0
    9 9 9 1 15 (words escape) 0 0 0 0
    one: "one\0" none: "\0" last: "last\0" far: "far\0"
    aside: "(LOUDLY) (quietly) said\0" escape: "\\41\\(\\0a\0" end:)
  (resource message 6
    (longs 3340) (words 0 1) 1 2 0 1 20 (words text) 0 0 0 text: "older\0")
  (case messages
    (note (Message 0 5 1 2 0 1 @buffer))
    (say @buffer)
    (each turn (1 2 3) (note (Message 1) (Message 1 @buffer)) (say @buffer))
    (note (Message 1) (Message 0 5 8 8 8 1) (Message 0 6 1 2 0 1 @buffer))
    (say @buffer)
    (Message 0 5 9 9 9 1 @buffer)
    (say @buffer))
  (case messageQueries
    (note (Message 2 5 1 2 0 1) (Message 2 5 1 2 0 2) (Message 2 5 8 8 8 1))
    (each field (3 4 5) (note (Message field 5 1 2 0 2) (Message field 5 8 8 8 1))))
  (case messageCursor
    (Message 0 5 1 2 0 1 @buffer)
    (Message 6)
    (Message 0 5 9 9 9 1 @buffer)
    (Message 7)
    (note (Message 1 @buffer))
    (Message 8 @other)
    (noteWords @other 5)))

(case overlapping
  (StrCpy @buffer "abcdefgh")
  (StrCpy @buffer (add @buffer 3))
  (say @buffer)
  (StrCat @buffer @buffer)
  (say @buffer)
  (each text ("65535" "40000" "-$10" "+5") (note (ReadNumber text))))

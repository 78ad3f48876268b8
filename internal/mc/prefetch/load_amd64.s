#include "textflag.h"

// func load(start, size uintptr)
TEXT ·load(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), AX
	MOVQ size+8(FP), BX
	ADDQ AX, BX
	ANDQ $-64, AX // a cache line
	JMP  check

next:
	PREFETCHT0 (AX)
	ADDQ       $64, AX

check:
	CMPQ AX, BX
	JB   next
	RET

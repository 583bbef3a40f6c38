//go:build !purego

#include "textflag.h"

#define LOAD_ROW(a, b, c, d) VLD1.P (R10)(R1), [a.S4, b.S4, c.S4, d.S4]
#define STORE_ROW(a, b, c, d) VST1.P [a.S4, b.S4, c.S4, d.S4], (R0)(R1)

// ADD_PRODUCT multiplies a row's next value by the panel's row in V24 to V27.
#define ADD_PRODUCT(row, spare, a, b, c, d) \
	VLD1R.P 4(row), [spare.S4];     \
	VFMLA   V24.S4, spare.S4, a.S4; \
	VFMLA   V25.S4, spare.S4, b.S4; \
	VFMLA   V26.S4, spare.S4, c.S4; \
	VFMLA   V27.S4, spare.S4, d.S4

// The tile's six rows are in V0 to V23. R4 to R9 point at a's rows.
TEXT ·tileNEON(SB), NOSPLIT, $0-48
	MOVD c+0(FP), R0
	MOVD cStride+8(FP), R1
	MOVD a+16(FP), R4
	MOVD aStride+24(FP), R11
	MOVD panel+32(FP), R2
	MOVD depth+40(FP), R3
	LSL  $2, R1
	ADD  R11<<2, R4, R5
	ADD  R11<<2, R5, R6
	ADD  R11<<2, R6, R7
	ADD  R11<<2, R7, R8
	ADD  R11<<2, R8, R9
	MOVD R0, R10
	LOAD_ROW(V0, V1, V2, V3)
	LOAD_ROW(V4, V5, V6, V7)
	LOAD_ROW(V8, V9, V10, V11)
	LOAD_ROW(V12, V13, V14, V15)
	LOAD_ROW(V16, V17, V18, V19)
	LOAD_ROW(V20, V21, V22, V23)

next:
	VLD1.P 64(R2), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADD_PRODUCT(R4, V28, V0, V1, V2, V3)
	ADD_PRODUCT(R5, V29, V4, V5, V6, V7)
	ADD_PRODUCT(R6, V30, V8, V9, V10, V11)
	ADD_PRODUCT(R7, V28, V12, V13, V14, V15)
	ADD_PRODUCT(R8, V29, V16, V17, V18, V19)
	ADD_PRODUCT(R9, V30, V20, V21, V22, V23)
	SUBS $1, R3
	BNE  next

	STORE_ROW(V0, V1, V2, V3)
	STORE_ROW(V4, V5, V6, V7)
	STORE_ROW(V8, V9, V10, V11)
	STORE_ROW(V12, V13, V14, V15)
	STORE_ROW(V16, V17, V18, V19)
	STORE_ROW(V20, V21, V22, V23)
	RET

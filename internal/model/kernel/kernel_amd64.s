//go:build !purego

#include "textflag.h"

#define LOAD_ROW(left, right) \
	VMOVUPS (R10), left;    \
	VMOVUPS 32(R10), right; \
	ADDQ    R8, R10

#define STORE_ROW(left, right) \
	VMOVUPS left, (DI);    \
	VMOVUPS right, 32(DI); \
	ADDQ    R8, DI

// ADD_PRODUCT multiplies one value of a by the panel's row in Y12 and Y13.
#define ADD_PRODUCT(value, spare, left, right) \
	VBROADCASTSS value, spare;     \
	VFMADD231PS  Y12, spare, left; \
	VFMADD231PS  Y13, spare, right

#define LOAD_TERMS \
	VBROADCASTSS 0(AX), Y8;   \
	VBROADCASTSS 4(AX), Y9;   \
	VBROADCASTSS 8(AX), Y10;  \
	VBROADCASTSS 12(AX), Y11; \
	VBROADCASTSS 16(AX), Y12; \
	VBROADCASTSS 20(AX), Y13; \
	VBROADCASTSS 24(AX), Y14; \
	VBROADCASTSS 28(AX), Y15

// REDUCE combines the eight values of a register, and leaves the result in each.
#define REDUCE(op, all) \
	VPERM2F128 $1, all, all, Y0; \
	op         Y0, all, all;     \
	VPERMILPS  $0x4e, all, Y0;   \
	op         Y0, all, all;     \
	VPERMILPS  $0xb1, all, Y0;   \
	op         Y0, all, all

// The tile's six rows are in Y0 to Y11. SI points at a's first row, and DX at its fourth.
TEXT ·tileAVX2(SB), NOSPLIT, $0-48
	MOVQ c+0(FP), DI
	MOVQ cStride+8(FP), R8
	MOVQ a+16(FP), SI
	MOVQ aStride+24(FP), R9
	MOVQ panel+32(FP), BX
	MOVQ depth+40(FP), CX
	SHLQ $2, R8
	SHLQ $2, R9
	LEAQ (SI)(R9*2), DX
	ADDQ R9, DX
	MOVQ DI, R10
	LOAD_ROW(Y0, Y1)
	LOAD_ROW(Y2, Y3)
	LOAD_ROW(Y4, Y5)
	LOAD_ROW(Y6, Y7)
	LOAD_ROW(Y8, Y9)
	LOAD_ROW(Y10, Y11)
	PCALIGN $32

next:
	VMOVUPS (BX), Y12
	VMOVUPS 32(BX), Y13
	ADD_PRODUCT((SI), Y14, Y0, Y1)
	ADD_PRODUCT((SI)(R9*1), Y15, Y2, Y3)
	ADD_PRODUCT((SI)(R9*2), Y14, Y4, Y5)
	ADD_PRODUCT((DX), Y15, Y6, Y7)
	ADD_PRODUCT((DX)(R9*1), Y14, Y8, Y9)
	ADD_PRODUCT((DX)(R9*2), Y15, Y10, Y11)
	PREFETCHT0 1024(BX)
	ADDQ $4, SI
	ADDQ $4, DX
	ADDQ $64, BX
	DECQ CX
	JNZ  next

	STORE_ROW(Y0, Y1)
	STORE_ROW(Y2, Y3)
	STORE_ROW(Y4, Y5)
	STORE_ROW(Y6, Y7)
	STORE_ROW(Y8, Y9)
	STORE_ROW(Y10, Y11)
	VZEROUPPER
	RET

// This follows expGo, eight values at a time. Y7 is the greatest, and Y6 the sum.
TEXT ·expAVX2(SB), NOSPLIT, $0-28
	MOVQ x+0(FP), SI
	MOVQ count+8(FP), CX
	MOVQ terms+16(FP), AX
	LOAD_TERMS
	VMOVUPS (SI), Y7
	XORQ    BX, BX

greatest:
	VMAXPS (SI)(BX*4), Y7, Y7
	ADDQ   $8, BX
	CMPQ   BX, CX
	JLT    greatest
	REDUCE(VMAXPS, Y7)
	VXORPS Y6, Y6, Y6

next:
	VMOVUPS     (SI), Y0
	VSUBPS      Y7, Y0, Y0
	VMULPS      Y9, Y0, Y0
	VMAXPS      Y8, Y0, Y0
	VCVTPS2DQ   Y0, Y1
	VCVTDQ2PS   Y1, Y2
	VSUBPS      Y2, Y0, Y0
	VMOVAPS     Y10, Y2
	VFMADD213PS Y11, Y0, Y2
	VFMADD213PS Y12, Y0, Y2
	VFMADD213PS Y13, Y0, Y2
	VFMADD213PS Y14, Y0, Y2
	VFMADD213PS Y15, Y0, Y2
	VPSLLD      $23, Y1, Y1
	VPADDD      Y1, Y2, Y2
	VMOVUPS     Y2, (SI)
	VADDPS      Y2, Y6, Y6
	ADDQ        $32, SI
	SUBQ        $8, CX
	JGT         next

	REDUCE(VADDPS, Y6)
	VZEROUPPER
	MOVSS X6, ret+24(FP)
	RET

// This follows geluGo, eight values at a time. Y7 is zero.
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ x+0(FP), SI
	MOVQ count+8(FP), CX
	MOVQ terms+16(FP), AX
	LOAD_TERMS
	VXORPS Y7, Y7, Y7

next:
	VMOVUPS     (SI), Y0
	VSUBPS      Y0, Y7, Y1
	VMAXPS      Y0, Y1, Y1
	VMINPS      Y8, Y1, Y1
	VMOVAPS     Y9, Y2
	VFMADD213PS Y10, Y1, Y2
	VFMADD213PS Y11, Y1, Y2
	VFMADD213PS Y12, Y1, Y2
	VFMADD213PS Y13, Y1, Y2
	VFMADD213PS Y14, Y1, Y2
	VFMADD213PS Y15, Y1, Y2
	VMULPS      Y2, Y2, Y2
	VMULPS      Y2, Y2, Y2
	VMULPS      Y2, Y2, Y2
	VMULPS      Y2, Y2, Y2
	VADDPS      Y2, Y2, Y2
	VDIVPS      Y2, Y1, Y1
	VMAXPS      Y7, Y0, Y0
	VSUBPS      Y1, Y0, Y0
	VMOVUPS     Y0, (SI)
	ADDQ        $32, SI
	SUBQ        $8, CX
	JGT         next

	VZEROUPPER
	RET

/* The second-stage boot block. The ROM copies it to RAM, checks its CRC and runs it.
   It maps the flash with the plain 03h read, which every SPI flash has, and enters the image. */
#define XIP_SSI 0x18000000
#define SSI_CTRLR0 0x00
#define SSI_CTRLR1 0x04
#define SSI_SSIENR 0x08
#define SSI_BAUDR 0x14
#define SSI_SPI_CTRLR0 0xF4
#define WORD_FRAMES_EEPROM_READ (31 << 16 | 3 << 8)
#define COMMAND_03_ADDRESS_24_BITS (0x03 << 24 | 2 << 8 | 6 << 2)
#define FLASH_CLOCK_DIVIDER 4
#define VECTOR_TABLE 0x10000100
#define VTOR 0xE000ED08

        .syntax unified
        .thumb
        .section .boot2, "ax"

        ldr r3, =XIP_SSI
        movs r0, #0
        str r0, [r3, #SSI_SSIENR]
        str r0, [r3, #SSI_CTRLR1]
        movs r0, #FLASH_CLOCK_DIVIDER
        str r0, [r3, #SSI_BAUDR]
        ldr r0, =WORD_FRAMES_EEPROM_READ
        str r0, [r3, #SSI_CTRLR0]
        ldr r0, =COMMAND_03_ADDRESS_24_BITS
        movs r1, #SSI_SPI_CTRLR0
        str r0, [r3, r1]
        movs r0, #1
        str r0, [r3, #SSI_SSIENR]

        ldr r0, =VECTOR_TABLE
        ldr r1, =VTOR
        str r0, [r1]
        ldr r1, [r0]
        msr msp, r1
        ldr r0, [r0, #4]
        bx r0

        .ltorg
        .org 256 /* the build puts the CRC in the last four bytes */

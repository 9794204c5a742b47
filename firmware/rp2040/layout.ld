MEMORY {
  flash (rx) : ORIGIN = 0x10000000, LENGTH = 2M
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 256K
}

ENTRY(on_reset)

SECTIONS {
  .text : { KEEP(*(.boot2)) KEEP(*(.vectors)) *(.text*) *(.rodata*) . = ALIGN(4); } > flash
  .data : { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > ram AT > flash
  .bss (NOLOAD) : { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; } > ram
  /DISCARD/ : { *(.ARM.exidx*) }
}

data_in_flash = LOADADDR(.data);
stack_top = ORIGIN(ram) + LENGTH(ram);

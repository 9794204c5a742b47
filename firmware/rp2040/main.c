/* From reset to the main loop. There is no C library. */
#include "board.h"
#include "chip.h"
#include "hal.h"
#include "registers.h"

extern uint32_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

/* The watchdog then resets the chip, which turns torque off. */
static void on_crash(void) {
  for (;;) {}
}

void on_reset(void);
void on_reset(void) {
  for (uint32_t *from = data_in_flash, *to = data_start; to < data_end;) *to++ = *from++;
  for (uint32_t *word = bss_start; word < bss_end;) *word++ = 0;
  chip_init();
  board_init();
  for (uint32_t due_us = CYCLE_US;; due_us += CYCLE_US) {
    /* A cycle that a slow bus request made us miss is skipped, not run late. */
    if (is_after(hal_now_us(), due_us + CYCLE_US / 2)) continue;
    sleep_unless(0, due_us);
    board_cycle(due_us);
    chip_feed_watchdog();
  }
}

enum { VECTOR_NMI = 2, VECTOR_HARD_FAULT = 3, VECTOR_IRQ = 16 };

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t *stack;
  void (*handlers[VECTOR_IRQ + IRQ_COUNT - 1])(void);
} vectors = {
    stack_top,
    {
        on_reset,
        [VECTOR_NMI - 1] = on_crash,
        [VECTOR_HARD_FAULT - 1] = on_crash,
        [VECTOR_IRQ + TIMER_IRQ_0 - 1] = on_alarm,
        [VECTOR_IRQ + UART0_IRQ - 1] = on_host_uart,
        [VECTOR_IRQ + UART1_IRQ - 1] = on_bus_uart,
    },
};

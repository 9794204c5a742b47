/* The routines that the compiler calls for copying and clearing. */
#include <stddef.h>
#include <stdint.h>

void __aeabi_memcpy(uint8_t *to, const uint8_t *from, size_t count) {
  while (count--) *to++ = *from++;
}

void __aeabi_memclr(uint8_t *to, size_t count) {
  while (count--) *to++ = 0;
}

__attribute__((alias("__aeabi_memcpy"))) void __aeabi_memcpy4(uint8_t *to, const uint8_t *from, size_t count);
__attribute__((alias("__aeabi_memclr"))) void __aeabi_memclr4(uint8_t *to, size_t count);

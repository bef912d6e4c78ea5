#include <inttypes.h>
#include <stdio.h>

#include "keys.h"

int main(void) {
    printf("bakery has the key %016" PRIx64 "\n", GP_KEY_BUILDING_BAKERY);
    return 0;
}

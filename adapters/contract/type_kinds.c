#include "adapters/contract/type_kinds.h"

#include "adapters/contract/catalogue.h"

const type_kind type_kinds[] = {
    {"tags", ECSUITE_TYPE_T},
    {"large types", ECSUITE_TYPE_BIG},
    {"aligned types", ECSUITE_TYPE_ALIGN64},
    {"wide worlds", ECSUITE_TYPE_C0},
    {"links", ECSUITE_TYPE_LINK},
    {"pools", ECSUITE_TYPE_P},
    {"stable pools", ECSUITE_TYPE_S},
    {"plain relations", ECSUITE_TYPE_LIKES},
    {"pairs with data", ECSUITE_TYPE_OWES},
    {"exclusive relations", ECSUITE_TYPE_DOCKED_AT},
    {"cascading relations", ECSUITE_TYPE_PART_OF},
    {"parents", ECSUITE_TYPE_CHILD_OF},
    {"in-place values", ECSUITE_TYPE_SINGLE},
    {0},
};

#pragma once

// A released name, which forwards to where its contents are now.
#include <walkbake/level/level.hpp>

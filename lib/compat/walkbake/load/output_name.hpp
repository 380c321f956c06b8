#pragma once

// A released name, which forwards to where its contents are now.
#include <walkbake/io/output_name.hpp>

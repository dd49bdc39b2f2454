from treegen.core.errors import whole_number as whole_number  # STUB

version: 1
realms:
- name: OrderedBy:auth.user
  known_values:
  - value: username
    description:
      en: username
      es: nombre de usuario
  - value: email
    description:
      en: email address
      es: dirección de correo electrónico
    synonyms:
    - email
  - value: first_name
    description:
      en: first name
      es: nombre
  - value: last_name
    description:
      en: last name
      es: apellidos
  - value: is_staff
    description:
      en: staff status
      es: es staff
    synonyms:
    - is staff
- name: OrderedBy:bakery.loaf
  known_values:
  - value: name
    description: name
  - value: flour
    description: flour
  - value: stock
    description: stock
- name: PageOptions:PageOptions_5_10_20_25_50_100_
  known_values:
  - value: 5
    description: '5'
  - value: 10
    description: '10'
  - value: 20
    description: '20'
  - value: 25
    description: '25'
  - value: 50
    description: '50'
  - value: 100
    description: '100'
- name: att:auth.group
  model: auth.group
- name: att:auth.group.name
  model: auth.group
  value_field: name
- name: att:auth.permission
  model: auth.permission
- name: att:auth.user
  model: auth.user
- name: att:auth.user.email
  model: auth.user
  value_field: email
- name: att:auth.user.first_name
  model: auth.user
  value_field: first_name
- name: att:auth.user.last_name
  model: auth.user
  value_field: last_name
- name: att:auth.user.username
  model: auth.user
  value_field: username
- name: att:bakery.loaf
  model: bakery.loaf
- name: att:bakery.loaf.name
  model: bakery.loaf
  value_field: name
- name: dom:Oven
  feedback: mapped_value
  known_values:
  - value: deck
    description:
      en: Deck
      es: Solera
    synonyms:
    - stone
  - value: rack
    description: Rack
- name: dom:bakery.loaf.flour
  known_values:
  - value: rye
    description: Rye
  - value: wheat
    description: Wheat
resolvers:
- name: auth.group.delete
  title:
    en: Delete group
    es: Eliminar grupo
  description:
    en: Remove one group.
    es: Borrar un registro de grupo.
  nouns:
  - en: group
    es: grupo
  - en: groups
    es: grupos
  program: entity_manager
  object_name: admin:auth.group
  security:
    entity_name: Group
    transaction_name: auth.group
    standard_activity_type: delete
  constants:
    mode: delete
  parameters:
  - name: _record
    label:
      en: group
      es: grupo
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:auth.group
- name: auth.group.display
  title:
    en: View group
    es: Ver grupo
  description:
    en: Open the details of one group.
    es: Abrir los detalles de un registro de grupo.
  nouns:
  - en: group
    es: grupo
  - en: groups
    es: grupos
  program: entity_manager
  object_name: admin:auth.group
  security:
    entity_name: Group
    transaction_name: auth.group
    standard_activity_type: display
  constants:
    mode: display
  parameters:
  - name: _record
    label:
      en: group
      es: grupo
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:auth.group
- name: auth.group.insert
  title:
    en: Add group
    es: Añadir grupo
  description:
    en: Create a new group.
    es: Crear un nuevo registro de grupo.
  nouns:
  - en: group
    es: grupo
  - en: groups
    es: grupos
  program: entity_manager
  object_name: admin:auth.group
  security:
    entity_name: Group
    transaction_name: auth.group
    standard_activity_type: insert
  constants:
    mode: insert
  parameters:
  - name: name
    label:
      en: name
      es: nombre
    parameter_type: attribute_default
    field_path: name
  - name: permissions
    label:
      en: permissions
      es: permisos
    synonyms:
    - en: permission
      es: permiso
    parameter_type: attribute_default
    data_type: integer
    is_collection: true
    realm: att:auth.permission
    field_path: permissions
- name: auth.group.list
  title:
    en: Groups
    es: Grupos
  description:
    en: Show, search and filter the list of groups.
    es: Mostrar, buscar y filtrar la lista de grupos.
  nouns:
  - en: group
    es: grupo
  - en: groups
    es: grupos
  index_notes:
    en: groups with group
    es: grupos con grupo
  program: work_with
  object_name: admin:auth.group
  security:
    entity_name: Group
    transaction_name: auth.group
    standard_activity_type: list
  parameters:
  - name: name
    label:
      en: name
      es: nombre
    parameter_type: filter
    is_collection: true
    realm: att:auth.group.name
    field_path: name
    operators:
    - equals
    - not_equals
    - contains
  - name: _search
    label:
      en: search
      es: búsqueda
    description:
      en: Words for the list's search box.
      es: Palabras para el cuadro de búsqueda de la lista.
    parameter_type: filter
    field_path: _search
    operators:
    - contains
  - name: _rows
    label:
      en: rows per page
      es: filas por página
    parameter_type: rows_per_page
    data_type: integer
    realm: PageOptions:PageOptions_5_10_20_25_50_100_
- name: auth.group.update
  title:
    en: Change group
    es: Modificar grupo
  description:
    en: Edit an existing group.
    es: Editar un registro existente de grupo.
  nouns:
  - en: group
    es: grupo
  - en: groups
    es: grupos
  program: entity_manager
  object_name: admin:auth.group
  security:
    entity_name: Group
    transaction_name: auth.group
    standard_activity_type: update
  constants:
    mode: update
  parameters:
  - name: _record
    label:
      en: group
      es: grupo
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:auth.group
  - name: name
    label:
      en: name
      es: nombre
    parameter_type: attribute_default
    field_path: name
  - name: permissions
    label:
      en: permissions
      es: permisos
    synonyms:
    - en: permission
      es: permiso
    parameter_type: attribute_default
    data_type: integer
    is_collection: true
    realm: att:auth.permission
    field_path: permissions
- name: auth.user.delete
  title:
    en: Delete user
    es: Eliminar usuario
  description:
    en: Remove one user.
    es: Borrar un registro de usuario.
  nouns:
  - en: user
    es: usuario
  - en: users
    es: usuarios
  program: entity_manager
  object_name: admin:auth.user
  security:
    entity_name: User
    transaction_name: auth.user
    standard_activity_type: delete
  constants:
    mode: delete
  parameters:
  - name: _record
    label:
      en: user
      es: usuario
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:auth.user
- name: auth.user.display
  title:
    en: View user
    es: Ver usuario
  description:
    en: Open the details of one user.
    es: Abrir los detalles de un registro de usuario.
  nouns:
  - en: user
    es: usuario
  - en: users
    es: usuarios
  program: entity_manager
  object_name: admin:auth.user
  security:
    entity_name: User
    transaction_name: auth.user
    standard_activity_type: display
  constants:
    mode: display
  parameters:
  - name: _record
    label:
      en: user
      es: usuario
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:auth.user
- name: auth.user.insert
  title:
    en: Add user
    es: Añadir usuario
  description:
    en: Create a new user.
    es: Crear un nuevo registro de usuario.
  nouns:
  - en: user
    es: usuario
  - en: users
    es: usuarios
  program: entity_manager
  object_name: admin:auth.user
  security:
    entity_name: User
    transaction_name: auth.user
    standard_activity_type: insert
  constants:
    mode: insert
  parameters:
  - name: username
    label:
      en: username
      es: nombre de usuario
    description:
      en: Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.
      es: Requerido. 150 carácteres como máximo. Únicamente letras, dígitos y @/./+/-/_
    parameter_type: attribute_default
    field_path: username
- name: auth.user.list
  title:
    en: Users
    es: Usuarios
  description:
    en: Show, search and filter the list of users.
    es: Mostrar, buscar y filtrar la lista de usuarios.
  nouns:
  - en: user
    es: usuario
  - en: users
    es: usuarios
  index_notes:
    en: users with username, email address, first name, last name, staff status, superuser
      status, active, groups
    es: usuarios con nombre de usuario, dirección de correo electrónico, nombre, apellidos,
      es staff, estado de superusuario, activo, grupos
  program: work_with
  object_name: admin:auth.user
  security:
    entity_name: User
    transaction_name: auth.user
    standard_activity_type: list
  parameters:
  - name: is_staff
    label:
      en: staff status
      es: es staff
    synonyms:
    - is staff
    description:
      en: Designates whether the user can log into this admin site.
      es: Indica si el usuario puede entrar en este sitio de administración.
    parameter_type: filter
    data_type: boolean
    field_path: is_staff
  - name: is_superuser
    label:
      en: superuser status
      es: estado de superusuario
    synonyms:
    - is superuser
    description:
      en: Designates that this user has all permissions without explicitly assigning
        them.
      es: Indica que este usuario tiene todos los permisos sin asignárselos explícitamente.
    parameter_type: filter
    data_type: boolean
    field_path: is_superuser
  - name: is_active
    label:
      en: active
      es: activo
    synonyms:
    - is active
    description:
      en: Designates whether this user should be treated as active. Unselect this
        instead of deleting accounts.
      es: Indica si el usuario debe ser tratado como activo. Desmarque esta opción
        en lugar de borrar la cuenta.
    parameter_type: filter
    data_type: boolean
    field_path: is_active
  - name: groups
    label:
      en: groups
      es: grupos
    synonyms:
    - en: group
      es: grupo
    description:
      en: The groups this user belongs to. A user will get all permissions granted
        to each of their groups.
      es: Los grupos a los que pertenece este usuario. Un usuario tendrá todos los
        permisos asignados a cada uno de sus grupos.
    parameter_type: filter
    data_type: integer
    is_collection: true
    realm: att:auth.group
    field_path: groups
    operators:
    - equals
    - not_equals
    - empty
    - not_empty
  - name: username
    label:
      en: username
      es: nombre de usuario
    description:
      en: Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.
      es: Requerido. 150 carácteres como máximo. Únicamente letras, dígitos y @/./+/-/_
    parameter_type: filter
    is_collection: true
    realm: att:auth.user.username
    field_path: username
    operators:
    - equals
    - not_equals
    - contains
  - name: email
    label:
      en: email address
      es: dirección de correo electrónico
    synonyms:
    - email
    parameter_type: filter
    is_collection: true
    realm: att:auth.user.email
    field_path: email
    operators:
    - equals
    - not_equals
    - contains
    - empty
    - not_empty
  - name: first_name
    label:
      en: first name
      es: nombre
    parameter_type: filter
    is_collection: true
    realm: att:auth.user.first_name
    field_path: first_name
    operators:
    - equals
    - not_equals
    - contains
    - empty
    - not_empty
  - name: last_name
    label:
      en: last name
      es: apellidos
    parameter_type: filter
    is_collection: true
    realm: att:auth.user.last_name
    field_path: last_name
    operators:
    - equals
    - not_equals
    - contains
    - empty
    - not_empty
  - name: _search
    label:
      en: search
      es: búsqueda
    description:
      en: Words for the list's search box.
      es: Palabras para el cuadro de búsqueda de la lista.
    parameter_type: filter
    field_path: _search
    operators:
    - contains
  - name: _order
    label:
      en: order
      es: orden
    description:
      en: The columns to sort by. A leading minus sign sorts in descending order.
      es: Las columnas por las que se ordena. Un signo menos delante ordena de forma
        descendente.
    parameter_type: ordered_by
    is_collection: true
    realm: OrderedBy:auth.user
  - name: _rows
    label:
      en: rows per page
      es: filas por página
    parameter_type: rows_per_page
    data_type: integer
    realm: PageOptions:PageOptions_5_10_20_25_50_100_
- name: auth.user.update
  title:
    en: Change user
    es: Modificar usuario
  description:
    en: Edit an existing user.
    es: Editar un registro existente de usuario.
  nouns:
  - en: user
    es: usuario
  - en: users
    es: usuarios
  program: entity_manager
  object_name: admin:auth.user
  security:
    entity_name: User
    transaction_name: auth.user
    standard_activity_type: update
  constants:
    mode: update
  parameters:
  - name: _record
    label:
      en: user
      es: usuario
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:auth.user
  - name: username
    label:
      en: username
      es: nombre de usuario
    description:
      en: Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.
      es: Requerido. 150 carácteres como máximo. Únicamente letras, dígitos y @/./+/-/_
    parameter_type: attribute_default
    field_path: username
  - name: first_name
    label:
      en: first name
      es: nombre
    parameter_type: attribute_default
    field_path: first_name
  - name: last_name
    label:
      en: last name
      es: apellidos
    parameter_type: attribute_default
    field_path: last_name
  - name: email
    label:
      en: email address
      es: dirección de correo electrónico
    synonyms:
    - email
    parameter_type: attribute_default
    field_path: email
  - name: is_active
    label:
      en: active
      es: activo
    synonyms:
    - is active
    description:
      en: Designates whether this user should be treated as active. Unselect this
        instead of deleting accounts.
      es: Indica si el usuario debe ser tratado como activo. Desmarque esta opción
        en lugar de borrar la cuenta.
    parameter_type: attribute_default
    data_type: boolean
    field_path: is_active
  - name: is_staff
    label:
      en: staff status
      es: es staff
    synonyms:
    - is staff
    description:
      en: Designates whether the user can log into this admin site.
      es: Indica si el usuario puede entrar en este sitio de administración.
    parameter_type: attribute_default
    data_type: boolean
    field_path: is_staff
  - name: is_superuser
    label:
      en: superuser status
      es: estado de superusuario
    synonyms:
    - is superuser
    description:
      en: Designates that this user has all permissions without explicitly assigning
        them.
      es: Indica que este usuario tiene todos los permisos sin asignárselos explícitamente.
    parameter_type: attribute_default
    data_type: boolean
    field_path: is_superuser
  - name: groups
    label:
      en: groups
      es: grupos
    synonyms:
    - en: group
      es: grupo
    description:
      en: The groups this user belongs to. A user will get all permissions granted
        to each of their groups.
      es: Los grupos a los que pertenece este usuario. Un usuario tendrá todos los
        permisos asignados a cada uno de sus grupos.
    parameter_type: attribute_default
    data_type: integer
    is_collection: true
    realm: att:auth.group
    field_path: groups
  - name: user_permissions
    label:
      en: user permissions
      es: permisos de usuario
    synonyms:
    - en: permission
      es: permiso
    description:
      en: Specific permissions for this user.
      es: Permisos específicos para este usuario.
    parameter_type: attribute_default
    data_type: integer
    is_collection: true
    realm: att:auth.permission
    field_path: user_permissions
  - name: last_login
    label:
      en: last login
      es: último inicio de sesión
    parameter_type: attribute_default
    data_type: datetime
    field_path: last_login
  - name: date_joined
    label:
      en: date joined
      es: fecha de alta
    parameter_type: attribute_default
    data_type: datetime
    field_path: date_joined
- name: bakery.Oven
  title:
    en: Firing times
    es: Horario de cocción
  description: When the oven is hot.
  examples:
  - When is the oven hot
  program: url
  object_name: /oven/
  security:
    entity_name: Oven
    standard_activity_type: list
    activity_name: Fire
  parameters:
  - name: kind
    parameter_type: filter
    is_collection: true
    realm: dom:Oven
  - name: duration
    parameter_type: filter
    data_type: numeric
    operators:
    - less
    - greater
    unit: minute
- name: bakery.loaf.delete
  title: Delete loaf
  description: Remove one loaf.
  nouns:
  - loaf
  - loaves
  - bloomer
  - bloomers
  program: entity_manager
  object_name: admin:bakery.loaf
  security:
    entity_name: Loaf
    transaction_name: bakery.loaf
    standard_activity_type: delete
  constants:
    mode: delete
  parameters:
  - name: _record
    label: loaf
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:bakery.loaf
- name: bakery.loaf.display
  title: View loaf
  description: Open the details of one loaf.
  nouns:
  - loaf
  - loaves
  - bloomer
  - bloomers
  program: entity_manager
  object_name: admin:bakery.loaf
  security:
    entity_name: Loaf
    transaction_name: bakery.loaf
    standard_activity_type: display
  constants:
    mode: display
  parameters:
  - name: _record
    label: loaf
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:bakery.loaf
- name: bakery.loaf.insert
  title: Add loaf
  description: Create a new loaf.
  nouns:
  - loaf
  - loaves
  - bloomer
  - bloomers
  program: entity_manager
  object_name: admin:bakery.loaf
  security:
    entity_name: Loaf
    transaction_name: bakery.loaf
    standard_activity_type: insert
  constants:
    mode: insert
  parameters:
  - name: name
    label: name
    parameter_type: attribute_default
    field_path: name
  - name: flour
    label: flour
    parameter_type: attribute_default
    realm: dom:bakery.loaf.flour
    field_path: flour
  - name: stock
    label: stock
    parameter_type: attribute_default
    data_type: integer
    field_path: stock
- name: bakery.loaf.list
  title: Loaves
  description: Show, search and filter the list of loaves.
  nouns:
  - loaf
  - loaves
  - bloomer
  - bloomers
  index_notes: loaves with name, flour, stock
  program: work_with
  object_name: admin:bakery.loaf
  security:
    entity_name: Loaf
    transaction_name: bakery.loaf
    standard_activity_type: list
  parameters:
  - name: flour
    label: flour
    parameter_type: filter
    is_collection: true
    realm: dom:bakery.loaf.flour
    field_path: flour
    operators:
    - equals
    - not_equals
  - name: name
    label: name
    parameter_type: filter
    is_collection: true
    realm: att:bakery.loaf.name
    field_path: name
    operators:
    - equals
    - not_equals
    - contains
  - name: stock
    label: stock
    parameter_type: filter
    data_type: integer
    field_path: stock
    operators:
    - equals
    - not_equals
    - less
    - less_or_equal
    - greater
    - greater_or_equal
    - between
  - name: _search
    label:
      en: search
      es: búsqueda
    description:
      en: Words for the list's search box.
      es: Palabras para el cuadro de búsqueda de la lista.
    parameter_type: filter
    field_path: _search
    operators:
    - contains
  - name: _order
    label:
      en: order
      es: orden
    description:
      en: The columns to sort by. A leading minus sign sorts in descending order.
      es: Las columnas por las que se ordena. Un signo menos delante ordena de forma
        descendente.
    parameter_type: ordered_by
    is_collection: true
    realm: OrderedBy:bakery.loaf
  - name: _rows
    label:
      en: rows per page
      es: filas por página
    parameter_type: rows_per_page
    data_type: integer
    realm: PageOptions:PageOptions_5_10_20_25_50_100_
- name: bakery.loaf.update
  title: Change loaf
  description: Edit an existing loaf.
  nouns:
  - loaf
  - loaves
  - bloomer
  - bloomers
  program: entity_manager
  object_name: admin:bakery.loaf
  security:
    entity_name: Loaf
    transaction_name: bakery.loaf
    standard_activity_type: update
  constants:
    mode: update
  parameters:
  - name: _record
    label: loaf
    parameter_type: object_parameter
    data_type: integer
    required: true
    realm: att:bakery.loaf
  - name: name
    label: name
    parameter_type: attribute_default
    field_path: name
  - name: flour
    label: flour
    parameter_type: attribute_default
    realm: dom:bakery.loaf.flour
    field_path: flour
  - name: stock
    label: stock
    parameter_type: attribute_default
    data_type: integer
    field_path: stock
